package dev.keywright.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Where one node listens. */
record Endpoint(String address, int port, int jmxPort, int storagePort) {
  private static final int CQL_PORT = 9042;
  private static final int JMX_PORT = 7199;
  // Away from 7000, which macOS holds, and below the ports that outgoing connections take.
  private static final int STORAGE_PORT = 17000;
  private static final int PORTS_TRIED = 1000;

  /**
   * Finds free endpoints. Nodes get 127.0.0.1, 127.0.0.2 and so on with the same ports where the
   * machine has those addresses, and otherwise 127.0.0.1 with consecutive ports.
   */
  static List<Endpoint> findFree(int nodes, boolean oneAddress) {
    boolean shared = oneAddress || !IntStream.range(0, nodes).allMatch(i -> isFree(own(i), 0));
    IntFunction<String> address = i -> own(shared ? 0 : i);
    int step = shared ? 1 : 0;
    int port = firstFree(CQL_PORT, nodes, address, step);
    int jmx = firstFree(JMX_PORT, nodes, address, step);
    int storage = firstFree(STORAGE_PORT, nodes, address, step);
    return IntStream.range(0, nodes)
        .mapToObj(
            i ->
                new Endpoint(address.apply(i), port + i * step, jmx + i * step, storage + i * step))
        .toList();
  }

  boolean isFree() {
    return isFree(address, port) && isFree(address, jmxPort) && isFree(address, storagePort);
  }

  /** The name by which the other nodes know this one. */
  String gossipName() {
    return address + ":" + storagePort;
  }

  private static String own(int node) {
    return "127.0.0." + (node + 1);
  }

  private static int firstFree(int preferred, int nodes, IntFunction<String> address, int step) {
    for (int port = preferred; port < preferred + PORTS_TRIED; port++) {
      int base = port;
      if (IntStream.range(0, nodes).allMatch(i -> isFree(address.apply(i), base + i * step))) {
        return base;
      }
    }
    throw SandboxException.failure(
        "no free loopback port from " + preferred + " to " + (preferred + PORTS_TRIED - 1));
  }

  private static boolean isFree(String address, int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getByName(address), port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
