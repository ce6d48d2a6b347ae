package dev.keywright.loader.jmx;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Causes;
import java.net.ConnectException;
import java.rmi.RemoteException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.InstanceNotFoundException;
import javax.management.remote.rmi.RMIServer;
import javax.net.ssl.SSLException;

/** Words each failure of JMX as one line with its cause and its fix. */
final class JmxFailures {
  // A stub tells where it points only in its description.
  private static final Pattern STUB_ENDPOINT = Pattern.compile("endpoint:\\[([^,\\]]+)");

  private JmxFailures() {}

  static ClusterException translate(String place, Throwable failure) {
    return failure instanceof ClusterException worded
        ? worded
        : new ClusterException(place + " " + describe(failure), failure);
  }

  /** The registry answered, but the address that it gave for the server did not. */
  static ClusterException redirected(String place, RMIServer stub, RemoteException failure) {
    if (Causes.of(failure).include(SSLException.class)) {
      return translate(place, failure);
    }
    Matcher endpoint = STUB_ENDPOINT.matcher(stub.toString());
    return new ClusterException(
        "%s answered, but RMI then redirected to %s, which cannot be reached from here. Start the"
                .formatted(place, endpoint.find() ? endpoint.group(1) : "another address")
            + " node with -Djava.rmi.server.hostname set to an address that can, and"
            + " -Dcom.sun.management.jmxremote.rmi.port set to the JMX port.",
        failure);
  }

  private static String describe(Throwable failure) {
    Causes causes = Causes.of(failure);
    String detail = causes.detail().replaceAll("\\s+", " ");
    if (failure instanceof TimeoutException) {
      return "did not answer in time. The node may be paused, or a firewall may hide the port or"
          + " the address to which RMI redirects (java.rmi.server.hostname).";
    } else if (causes.include(SecurityException.class)) {
      return "refused the login or the call (%s). Give --jmx-username for a role with write access."
          .formatted(detail);
    } else if (causes.include(SSLException.class)) {
      return "failed the TLS handshake (%s). Check --jmx-tls and --ca-cert.".formatted(detail);
    } else if (causes.include(ConnectException.class)) {
      return "refused the connection. Check --jmx-port; unless LOCAL_JMX=no, Cassandra serves JMX"
          + " to its own machine only.";
    } else if (detail.contains("non-JRMP")) {
      return "does not speak plain RMI. If it requires TLS, add --jmx-tls; else check --jmx-port.";
    } else if (detail.contains("Sampling already in progress")) {
      return "is already sampling this table for someone else, such as nodetool toppartitions.";
    } else if (causes.include(InstanceNotFoundException.class)) {
      return "has no such table. It may have been dropped.";
    }
    return "failed: " + detail + ".";
  }
}
