package dev.keywright.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMISocketFactory;

/**
 * The main class of a node: binds JMX to the node's own address, then runs Cassandra.
 *
 * <p>Cassandra can bind JMX only to 127.0.0.1 or to every interface. The first would stop nodes
 * from sharing one JMX port as those of a real cluster do; the second would open them to the
 * network. This one class file is copied into the node's folder, so it has no nested classes.
 */
public final class NodeLauncher extends RMISocketFactory {
  private final InetAddress address;

  private NodeLauncher(InetAddress address) {
    this.address = address;
  }

  /** Runs the main class that the only argument names. */
  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    InetAddress address = InetAddress.getByName(System.getProperty("java.rmi.server.hostname"));
    RMISocketFactory.setSocketFactory(new NodeLauncher(address));
    Class.forName(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
  }

  @Override
  public Socket createSocket(String host, int port) throws IOException {
    return new Socket(host, port);
  }

  @Override
  public ServerSocket createServerSocket(int port) throws IOException {
    return new ServerSocket(port, 0, address);
  }
}
