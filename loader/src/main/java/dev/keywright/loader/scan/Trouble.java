package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.connection.FrameTooLongException;
import com.datastax.oss.driver.api.core.servererrors.OverloadedException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadFailureException;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.ServerError;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.connection.Failures;
import java.util.Objects;

/** Why a page did not come, and so what may help. */
record Trouble(Kind kind, String reason) {
  enum Kind {
    /** The cluster is slow, or this page is: ask for less, and less often. */
    SLOW,
    /** This page holds too many bytes or tombstones: ask for less. */
    HEAVY,
    /** A node is out of reach: only another node can help. */
    DOWN
  }

  /** Classifies a failure. Throws it again if no retry can help, as when the table was dropped. */
  static Trouble of(ClusterException failure) {
    Throwable root = Failures.root(Objects.requireNonNullElse(failure.getCause(), failure));
    String message = String.valueOf(failure.getMessage());
    return switch (root) {
      case ReadTimeoutException _, DriverTimeoutException _, OverloadedException _ ->
          new Trouble(Kind.SLOW, "reads time out: an overloaded node, or many tombstones");
      case ReadFailureException _ ->
          new Trouble(
              Kind.HEAVY,
              "a replica fails the read, most often for too many tombstones; see its log");
      case FrameTooLongException _ ->
          new Trouble(
              Kind.HEAVY, "a row is too large for this heap; raise it with KEYWRIGHT_OPTS=-Xmx4g");
      case ServerError _ -> new Trouble(Kind.HEAVY, message);
      case Throwable _ when message.contains("page_size") -> new Trouble(Kind.HEAVY, message);
      case QueryValidationException _ -> throw failure;
      default -> new Trouble(Kind.DOWN, message);
    };
  }
}
