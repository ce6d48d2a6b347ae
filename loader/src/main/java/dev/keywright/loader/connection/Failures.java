package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.NodeUnavailableException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.connection.ClosedConnectionException;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.datastax.oss.driver.api.core.servererrors.CoordinatorException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.api.core.servererrors.UnavailableException;
import dev.keywright.core.failure.ClusterException;
import io.netty.channel.ConnectTimeoutException;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.NoRouteToHostException;
import java.nio.channels.ClosedChannelException;
import java.security.cert.CertificateException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import javax.net.ssl.SSLException;

/** Words each failure of the driver as one line that names the node, the cause and the fix. */
public final class Failures {
  private Failures() {}

  /** The failure as the user should read it. The driver's exception stays as its cause. */
  public static ClusterException translate(Throwable failure) {
    Throwable cause = unwrap(failure);
    return cause instanceof ClusterException translated
        ? translated
        : new ClusterException(describe(cause).replaceAll("\\s*\\R\\s*", " "), cause);
  }

  /** The driver's own exception, from inside a future's wrapper or a list of failed nodes. */
  public static Throwable root(Throwable failure) {
    Throwable cause = unwrap(failure);
    return cause instanceof AllNodesFailedException all && !all.getAllErrors().isEmpty()
        ? mostTelling(all).getValue().getFirst()
        : cause;
  }

  static String place(Node node) {
    return node.getEndPoint().resolve() instanceof InetSocketAddress address
        ? address.getHostString() + ":" + address.getPort()
        : node.getEndPoint().toString();
  }

  private static Throwable unwrap(Throwable failure) {
    boolean wrapper =
        failure instanceof ExecutionException || failure instanceof CompletionException;
    return wrapper && failure.getCause() != null ? unwrap(failure.getCause()) : failure;
  }

  private static String describe(Throwable failure) {
    return switch (failure) {
      case AllNodesFailedException all when all.getAllErrors().isEmpty() ->
          "No node is reachable. Check that the cluster is up; behind Docker or NAT, add"
              + " --contact-point-only.";
      case AllNodesFailedException all -> {
        Map.Entry<Node, List<Throwable>> first = mostTelling(all);
        yield describe(place(first.getKey()), first.getValue().getFirst());
      }
      case CoordinatorException refusal -> describe(place(refusal.getCoordinator()), failure);
      default -> describe("The cluster", failure);
    };
  }

  private static String describe(String node, Throwable failure) {
    Causes causes = Causes.of(failure);
    String detail = causes.detail();
    if (failure instanceof UnauthorizedException) {
      return "Permission is missing: "
          + Causes.message(failure)
          + ". GRANT it, or use another role.";
    } else if (failure instanceof UnavailableException unavailable) {
      return "Too few replicas are up: %d of the %d needed."
          .formatted(unavailable.getAlive(), unavailable.getRequired());
    } else if (failure instanceof CoordinatorException) {
      return node + " answered: " + Causes.message(failure);
    } else if (causes.include(AuthenticationException.class)) {
      return node + login(Causes.message(failure));
    } else if (causes.include(SSLException.class)) {
      return node + handshake(causes, detail);
    } else if (causes.include(ConnectTimeoutException.class)
        || causes.include(NoRouteToHostException.class)) {
      return node + " cannot be reached. Check --host, and any firewall on the way.";
    } else if (causes.include(ConnectException.class)) {
      return node + " refused the connection. Is Cassandra running? Check --host and --port.";
    } else if (causes.include(DriverTimeoutException.class)) {
      return node + " did not answer in time. It may be overloaded or paused.";
    } else if (failure instanceof ClosedConnectionException
        || failure instanceof ClosedChannelException
        || failure instanceof NodeUnavailableException) {
      return node + " is no longer connected. A node may have stopped.";
    } else if (causes.include(ClosedConnectionException.class)
        || causes.include(ClosedChannelException.class)) {
      return node
          + " closed the connection at once. If it requires TLS, add --tls; else check that"
          + " --port is its CQL port.";
    }
    return node + " failed: " + detail;
  }

  private static String login(String message) {
    if (message.contains("no authenticator configured")) {
      return " requires a password. Give --username.";
    }
    return message.contains("incorrect")
        ? " rejected the username or password."
        : " refused the login: " + message.replaceFirst("(?s).*server replied with ", "");
  }

  private static String handshake(Causes causes, String detail) {
    if (causes.include(NotSslRecordException.class)) {
      return " does not speak TLS on this port. Leave out the TLS options, or check --port.";
    } else if (detail.matches("No (subject alternative|name matching).*")) {
      return " showed a certificate for another host name. Connect by the name in it, or add"
          + " --no-hostname-check.";
    } else if (causes.include(CertificateException.class)) {
      return " showed a certificate that is not trusted (%s). Name its authority with --ca-cert."
          .formatted(detail);
    } else if (detail.matches("(?i).*alert.*(certificate|unknown_ca).*")) {
      return " requires a client certificate that it trusts. Give one with --client-cert.";
    }
    return " failed the TLS handshake: " + detail;
  }

  /** A name may resolve to an address where nothing listens: prefer a node that said more. */
  private static Map.Entry<Node, List<Throwable>> mostTelling(AllNodesFailedException all) {
    return all.getAllErrors().entrySet().stream()
        .min(
            Comparator.comparing(errors ->
                errors.getValue().getFirst() instanceof NodeUnavailableException
                    || Causes.of(errors.getValue().getFirst()).include(ConnectException.class)))
        .orElseThrow();
  }
}
