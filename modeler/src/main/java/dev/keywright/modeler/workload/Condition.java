package dev.keywright.modeler.workload;

import java.util.List;

/**
 * One term of a WHERE clause. A null value meets no condition.
 *
 * @param operands one, but for {@code IN}
 */
public record Condition(Field field, Operator operator, List<Operand> operands) {
  /** How the field is compared. */
  public enum Operator {
    EQUAL("="),
    IN("IN"),
    BELOW("<"),
    AT_MOST("<="),
    ABOVE(">"),
    AT_LEAST(">=");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    /** As SQL and CQL write it. */
    public String symbol() {
      return symbol;
    }

    /** Whether it bounds a range from below. */
    public boolean lower() {
      return this == ABOVE || this == AT_LEAST;
    }

    /** Whether it bounds a range from above. */
    public boolean upper() {
      return this == BELOW || this == AT_MOST;
    }
  }

  /** Whether it names its values, with {@code =} or {@code IN}, and so is no range. */
  public boolean fixes() {
    return !operator.lower() && !operator.upper();
  }

  /** The only operand. */
  public Operand operand() {
    return operands.getFirst();
  }
}
