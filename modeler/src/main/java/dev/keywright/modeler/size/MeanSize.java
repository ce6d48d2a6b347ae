package dev.keywright.modeler.size;

import dev.keywright.core.cql.CqlType;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the mean size of a column's values. Null means unstated, and so assumed.
 *
 * @param bytes of each variable-length value in the column, be it the whole or an element
 * @param items in each collection in the column
 */
public record MeanSize(@Nullable Double bytes, @Nullable Double items) {
  public static final MeanSize UNSTATED = new MeanSize(null, null);

  /** The bytes assumed for a text or blob of unstated size. */
  public static final int ASSUMED_BYTES = 20;

  /** The items assumed for a collection of unstated size. */
  public static final int ASSUMED_ITEMS = 5;

  /** Whether the size of this type rests on {@link #ASSUMED_BYTES} or {@link #ASSUMED_ITEMS}. */
  public boolean assumes(CqlType type) {
    boolean text =
        type == CqlType.Native.TEXT
            || type == CqlType.Native.ASCII
            || type == CqlType.Native.BLOB
            || type instanceof CqlType.Custom;
    return (text && bytes == null)
        || (type.isCollection() && items == null)
        || type.parts().stream().anyMatch(this::assumes);
  }

  /** The items in a collection, stated or assumed. */
  public double itemCount() {
    return items != null ? items : ASSUMED_ITEMS;
  }

  /** The mean length of a value of this type, as the native protocol serializes it. */
  public double serialized(CqlType type) {
    if (type instanceof CqlType.Native simple) {
      return scalar(simple);
    } else if (type instanceof CqlType.VectorOf vector) {
      double element = serialized(vector.element());
      boolean fixed = Storage.fixedLength(vector.element()) > 0;
      return vector.dimensions() * (fixed ? element : Storage.prefixed(element));
    } else if (type.parts().isEmpty()) {
      return statedOr(ASSUMED_BYTES);
    }
    double parts = type.parts().stream().mapToDouble(part -> 4 + serialized(part)).sum();
    return type.isCollection() ? 4 + itemCount() * parts : parts;
  }

  private double scalar(CqlType.Native type) {
    return switch (type) {
      case BOOLEAN, TINYINT -> 1;
      case SMALLINT -> 2;
      case INT, FLOAT, DATE, INET -> 4;
      case BIGINT, DOUBLE, TIMESTAMP, TIME, COUNTER -> 8;
      case UUID, TIMEUUID -> 16;
      case DURATION -> 3;
      case VARINT -> statedOr(4);
      case DECIMAL -> statedOr(7);
      case ASCII, TEXT, BLOB -> statedOr(ASSUMED_BYTES);
    };
  }

  private double statedOr(double assumed) {
    return bytes != null ? bytes : assumed;
  }
}
