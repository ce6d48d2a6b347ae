package dev.keywright.core.parser;

import dev.keywright.core.schema.Schema.Skipped.Cause;

/** Why one statement cannot be applied. It never leaves this package. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Cause reason;

  Refusal(String problem) {
    this(Cause.UNREADABLE, problem);
  }

  Refusal(Cause reason, String problem) {
    super(problem, null, false, false);
    this.reason = reason;
  }

  Cause reason() {
    return reason;
  }
}
