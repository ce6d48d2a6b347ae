package dev.keywright.core.failure;

import org.jspecify.annotations.Nullable;

/** The cluster failed or refused. The message is one line that names the node and the cause. */
public final class ClusterException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ClusterException(String message) {
    super(message);
  }

  public ClusterException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
