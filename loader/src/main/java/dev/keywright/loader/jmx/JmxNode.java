package dev.keywright.loader.jmx;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Credentials;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.connection.Tls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.rmi.NotBoundException;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIClientSocketFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.remote.JMXConnector;
import javax.management.remote.rmi.RMIConnector;
import javax.management.remote.rmi.RMIServer;
import javax.net.ssl.SSLContext;

/**
 * A connection to one node's JMX server. Every failure is a {@link ClusterException}.
 *
 * <p>RMI has no timeouts and ignores interrupts, so a paused node would hang its caller for ever.
 * Each call therefore runs on a daemon thread, for which the caller waits only so long.
 */
public final class JmxNode implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private final String place;
  private final JMXConnector connector;

  private JmxNode(String place, JMXConnector connector) {
    this.place = place;
    this.connector = connector;
  }

  /** Something to do with the node's MBeans. */
  public interface Call<T> {
    T on(MBeanServerConnection server) throws IOException, JMException;
  }

  private interface Work<T> {
    T run() throws IOException, JMException, NotBoundException;
  }

  /** Asks the registry at {@code endpoint} where the server is, then logs in there. */
  public static JmxNode connect(InetSocketAddress endpoint, JmxSettings settings) {
    String place = "JMX at " + endpoint.getHostString() + ":" + endpoint.getPort();
    RMIServer server = join(start(place, () -> lookUp(endpoint, settings)));
    return new JmxNode(place, join(start(place, () -> logIn(place, server, settings))));
  }

  private static RMIServer lookUp(InetSocketAddress endpoint, JmxSettings settings)
      throws RemoteException, NotBoundException {
    Tls tls = settings.tls();
    RMIClientSocketFactory sockets = null;
    if (tls != null) {
      // The server hands out a socket factory that knows no context but the JVM's default.
      SSLContext.setDefault(tls.context());
      System.setProperty(
          "jdk.rmi.ssl.client.enableEndpointIdentification", String.valueOf(tls.checkHostname()));
      sockets = new RegistryTls(tls);
    }
    return (RMIServer)
        LocateRegistry.getRegistry(endpoint.getHostString(), endpoint.getPort(), sockets)
            .lookup("jmxrmi");
  }

  private static JMXConnector logIn(String place, RMIServer server, JmxSettings settings)
      throws IOException {
    Map<String, Object> environment = new HashMap<>();
    Credentials login = settings.credentials();
    if (login != null) {
      environment.put(JMXConnector.CREDENTIALS, new String[] {login.username(), login.password()});
    }
    JMXConnector connector = new RMIConnector(server, environment);
    try {
      connector.connect();
    } catch (java.rmi.ConnectException
        | java.rmi.ConnectIOException
        | java.rmi.UnknownHostException e) {
      throw JmxFailures.redirected(place, server, e);
    }
    return connector;
  }

  /** Starts a call; {@link #join} gives its result. */
  public <T> CompletableFuture<T> start(Call<T> call) {
    return start(place, () -> call.on(connector.getMBeanServerConnection()));
  }

  /** Makes a call and waits for it. */
  public <T> T call(Call<T> call) {
    return join(start(call));
  }

  /** Waits for a started call, even if interrupted: the time limit keeps that short. */
  public static <T> T join(CompletableFuture<T> call) {
    try {
      return call.join();
    } catch (CompletionException e) {
      throw (ClusterException) e.getCause();
    }
  }

  private static <T> CompletableFuture<T> start(String place, Work<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable attempt =
        () -> {
          try {
            result.complete(work.run());
          } catch (IOException | JMException | NotBoundException | RuntimeException e) {
            result.completeExceptionally(e);
          }
        };
    Thread.ofPlatform().name("keywright-jmx").daemon().start(attempt);
    return result
        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionally(failure -> {
          throw JmxFailures.translate(place, failure);
        });
  }

  /** Closes in the background; a node also drops a connection that has gone quiet. */
  @Override
  public void close() {
    // A node that does not answer is not waited for.
    var _ =
        start(
            place,
            () -> {
              connector.close();
              return true;
            });
  }
}
