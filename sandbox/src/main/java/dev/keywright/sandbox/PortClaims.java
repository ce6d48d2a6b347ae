package dev.keywright.sandbox;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Finds free ports and keeps other sandboxes off them while the nodes start.
 *
 * <p>Seconds pass between choosing a TCP port and Cassandra binding it. For that time the UDP port
 * of the same number is held as a claim, which every sandbox respects and no crash can leave
 * behind.
 */
final class PortClaims implements AutoCloseable {
  private static final int CQL_PORT = 9042;
  private static final int JMX_PORT = 7199;
  // Away from 7000, which macOS holds, and below the ports that outgoing connections take.
  private static final int STORAGE_PORT = 17000;
  private static final int PORTS_TRIED = 1000;

  private final Map<InetSocketAddress, DatagramSocket> claims = new HashMap<>();

  /**
   * Claims endpoints for some nodes. They get 127.0.0.1, 127.0.0.2 and so on with the same ports
   * where the machine has those addresses, and otherwise 127.0.0.1 with consecutive ports.
   */
  List<Endpoint> claimFree(int nodes, boolean oneAddress) {
    boolean shared = oneAddress || !IntStream.range(0, nodes).allMatch(i -> claim(own(i), 0));
    IntFunction<String> address = i -> own(shared ? 0 : i);
    int step = shared ? 1 : 0;
    int port = firstFree(CQL_PORT, nodes, address, step);
    int jmx = firstFree(JMX_PORT, nodes, address, step);
    int storage = firstFree(STORAGE_PORT, nodes, address, step);
    return IntStream.range(0, nodes)
        .mapToObj(i ->
            new Endpoint(address.apply(i), port + i * step, jmx + i * step, storage + i * step))
        .toList();
  }

  /** Claims the ports of an endpoint, and returns whether all were free. */
  boolean claim(Endpoint endpoint) {
    return IntStream.of(endpoint.port(), endpoint.jmxPort(), endpoint.storagePort())
        .allMatch(port -> claim(endpoint.address(), port));
  }

  private boolean claim(String address, int port) {
    var place = new InetSocketAddress(address, port);
    try (var probe = new ServerSocket()) {
      if (!claims.containsKey(place)) {
        claims.put(place, new DatagramSocket(place));
      }
      probe.bind(place);
      return true;
    } catch (IOException taken) {
      return false;
    }
  }

  @Override
  public void close() {
    claims.values().forEach(DatagramSocket::close);
  }

  private static String own(int node) {
    return "127.0.0." + (node + 1);
  }

  private int firstFree(int preferred, int nodes, IntFunction<String> address, int step) {
    for (int port = preferred; port < preferred + PORTS_TRIED; port++) {
      int base = port;
      if (IntStream.range(0, nodes).allMatch(i -> claim(address.apply(i), base + i * step))) {
        return base;
      }
    }
    throw SandboxException.failure(
        "no free loopback port from " + preferred + " to " + (preferred + PORTS_TRIED - 1));
  }
}
