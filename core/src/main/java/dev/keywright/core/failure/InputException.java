package dev.keywright.core.failure;

import org.jspecify.annotations.Nullable;

/** Bad usage or input. The message names the place, the cause and, where there is one, the fix. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InputException(String message) {
    super(message);
  }

  public InputException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Refuses input that breaks a condition. */
  public static void require(boolean condition, String problem) {
    if (!condition) {
      throw new InputException(problem);
    }
  }

  /** A fault at a line of a file, counted from 1, worded {@code file:line: problem}. */
  public static InputException at(String file, int line, String problem) {
    return new InputException(file + ":" + line + ": " + problem);
  }
}
