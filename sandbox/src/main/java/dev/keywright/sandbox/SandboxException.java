package dev.keywright.sandbox;

import org.jspecify.annotations.Nullable;

/** A sandbox could not do what was asked. The message names the cause and the fix. */
public final class SandboxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean badRequest;

  private SandboxException(String message, @Nullable Throwable cause, boolean badRequest) {
    super(message, cause);
    this.badRequest = badRequest;
  }

  static SandboxException badRequest(String message) {
    return new SandboxException(message, null, true);
  }

  static SandboxException failure(String message) {
    return new SandboxException(message, null, false);
  }

  static SandboxException failure(String message, Exception cause) {
    return new SandboxException(message + ": " + cause, cause, false);
  }

  /** True when the caller must ask for something else; false when a node or the machine failed. */
  public boolean isBadRequest() {
    return badRequest;
  }
}
