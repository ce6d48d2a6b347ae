package dev.keywright.modeler.size;

import dev.keywright.core.cql.CqlType;

/** The smallest pieces of the SSTable format: variable-length integers and values. */
public final class Storage {
  private static final int LONGEST_VINT = 9;

  private Storage() {}

  /** The length of an unsigned vint: a byte for each seven bits. */
  static int vint(long value) {
    return (639 - 9 * Long.numberOfLeadingZeros(value | 1)) >> 6;
  }

  /** The mean length of the vint of a number spread evenly over {@code width} from {@code low}. */
  static double meanVint(double low, double width) {
    if (width <= 0) {
      return vint((long) low);
    }
    double length = 1;
    for (int bytes = 1; bytes < LONGEST_VINT; bytes++) {
      double shareAbove = (low + width - Math.scalb(1.0, 7 * bytes)) / width;
      length += Math.clamp(shareAbove, 0, 1);
    }
    return length;
  }

  /** A value with its length before it. */
  static double prefixed(double length) {
    return vint((long) length) + length;
  }

  /** The length of a type that is stored with no length before it; 0 for any other. */
  public static int fixedLength(CqlType type) {
    if (type instanceof CqlType.VectorOf vector) {
      return vector.dimensions() * fixedLength(vector.element());
    }
    if (!(type instanceof CqlType.Native simple)) {
      return 0;
    }
    return switch (simple) {
      case BOOLEAN -> 1;
      case INT, FLOAT -> 4;
      case BIGINT, DOUBLE, TIMESTAMP -> 8;
      case UUID, TIMEUUID -> 16;
      default -> 0;
    };
  }
}
