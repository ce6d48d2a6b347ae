package dev.keywright.loader.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.loader.connection.Credentials;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.connection.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Map;
import javax.management.MBeanServerConnection;
import javax.management.MBeanServerFactory;
import javax.management.remote.JMXAuthenticator;
import javax.management.remote.JMXConnectorServer;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import javax.security.auth.Subject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the JDK's JMX server on loopback, put together as Cassandra does it. */
class JmxNodeTest {
  private static final Credentials LOGIN = new Credentials("operator", "right-secret");

  @BeforeAll
  static void announceLoopback() {
    System.setProperty("java.rmi.server.hostname", "127.0.0.1");
  }

  @Test
  void should_log_in_over_tls_and_tell_each_refusal_apart(@TempDir Path folder) throws Exception {
    SSLContext context = selfSigned(folder.resolve("keys.p12"));
    Tls tls = new Tls(context, true);
    SSLContext usual = SSLContext.getDefault();
    try (Server server =
        new Server(context.getServerSocketFactory(), new SslRMIClientSocketFactory())) {
      try (JmxNode node = server.connect(LOGIN, tls)) {
        assertThat(node.call(MBeanServerConnection::getMBeanCount)).isPositive();
      }
      assertThatThrownBy(() -> server.connect(new Credentials("operator", "wrong-secret"), tls))
          .hasMessageContaining("refused the login")
          .hasMessageNotContaining("wrong-secret");
      assertThatThrownBy(() -> server.connect(LOGIN, null)).hasMessageContaining("add --jmx-tls");
      assertThatThrownBy(() -> server.connect(LOGIN, new Tls(usual, true)))
          .hasMessageContaining("failed the TLS handshake");
    } finally {
      SSLContext.setDefault(usual);
    }
  }

  @Test
  void should_explain_a_redirect_to_a_port_that_is_closed() throws Exception {
    try (Server server = new Server(ServerSocketFactory.getDefault(), null)) {
      server.serverSocket.close();

      assertThatThrownBy(() -> server.connect(LOGIN, null))
          .hasMessageContaining(
              "RMI then redirected to 127.0.0.1:" + server.serverSocket.getLocalPort())
          .hasMessageContaining("java.rmi.server.hostname");
    }
  }

  private static SSLContext selfSigned(Path file) throws Exception {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String options =
        "-genkeypair -keyalg EC -dname CN=node -ext san=ip:127.0.0.1 -storepass secret";
    ProcessBuilder generate = new ProcessBuilder(keytool, "-keystore", file.toString());
    generate.command().addAll(Arrays.asList(options.split(" ")));
    assertThat(generate.start().waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "secret".toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  private static final class Server implements AutoCloseable {
    final ServerSocket registrySocket;
    final ServerSocket serverSocket;
    final Registry registry;
    final JMXConnectorServer connector;

    Server(ServerSocketFactory sockets, RMIClientSocketFactory clients) throws Exception {
      registrySocket = sockets.createServerSocket(0, 0, InetAddress.getLoopbackAddress());
      serverSocket = sockets.createServerSocket(0, 0, InetAddress.getLoopbackAddress());
      JMXAuthenticator check =
          given -> {
            if (!Arrays.equals(
                (String[]) given, new String[] {LOGIN.username(), LOGIN.password()})) {
              throw new SecurityException("Authentication failed");
            }
            return new Subject();
          };
      Map<String, Object> environment = Map.of(JMXConnectorServer.AUTHENTICATOR, check);
      var server = new RMIJRMPServerImpl(0, clients, _ -> serverSocket, environment);
      connector =
          new RMIConnectorServer(
              new JMXServiceURL("rmi", "127.0.0.1", 0),
              environment,
              server,
              MBeanServerFactory.newMBeanServer());
      connector.start();
      registry = LocateRegistry.createRegistry(0, clients, _ -> registrySocket);
      registry.rebind("jmxrmi", server.toStub());
    }

    JmxNode connect(Credentials login, Tls tls) {
      return JmxNode.connect(
          InetSocketAddress.createUnresolved("127.0.0.1", registrySocket.getLocalPort()),
          new JmxSettings(null, login, tls, Map.of()));
    }

    @Override
    public void close() throws IOException {
      connector.stop();
      UnicastRemoteObject.unexportObject(registry, true);
    }
  }
}
