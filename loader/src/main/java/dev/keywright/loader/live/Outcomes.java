package dev.keywright.loader.live;

import com.datastax.oss.driver.api.core.DriverTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ReadTimeoutException;
import com.datastax.oss.driver.api.core.servererrors.WriteTimeoutException;
import dev.keywright.loader.connection.Failures;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Decides from the answers to calls whether traffic can go on. Thread-safe. */
final class Outcomes {
  /** With nothing but failures for this long, the cluster is taken to be gone. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private volatile long lastSuccess = System.nanoTime();
  private volatile @Nullable String fatal;

  static boolean isTimeout(Throwable error) {
    Throwable cause = Failures.root(error);
    return cause instanceof DriverTimeoutException
        || cause instanceof ReadTimeoutException
        || cause instanceof WriteTimeoutException;
  }

  void record(long now, @Nullable Throwable error) {
    if (error == null) {
      lastSuccess = now;
    } else if (fatal == null
        && (Failures.root(error) instanceof QueryValidationException
            || now - lastSuccess > PATIENCE.toNanos())) {
      fatal = Failures.translate(error).getMessage();
    }
  }

  /** Why no more calls should be made, such as a dropped table; null while they can. */
  @Nullable String fatal() {
    return fatal;
  }
}
