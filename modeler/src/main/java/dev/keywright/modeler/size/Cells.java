package dev.keywright.modeler.size;

import dev.keywright.core.cql.CqlType;
import java.nio.ByteBuffer;

/** The bytes of one column's cells in a row, from its value or from its mean size. */
final class Cells {
  private static final int LIST_PATH = 16;
  private static final int FIELD_PATH = 2;

  private enum Shape {
    FIXED,
    VARIABLE,
    COUNTER,
    LIST,
    SET,
    MAP,
    FIELDS
  }

  private final CqlType type;
  private final Shape shape;
  private final double cellHeader;
  private final double deletion;
  private final int counterLength;

  /** {@code ownTimes}: the bytes of a cell's own timestamp and expiry; 0 if it shares the row's. */
  Cells(CqlType type, Writes writes, double ownTimes) {
    this.type = type;
    shape = shapeOf(type);
    cellHeader = 1 + ownTimes;
    deletion = writes.deletionBytes();
    counterLength = 2 + 34 * writes.counterReplicas();
  }

  double of(ByteBuffer value) {
    return switch (shape) {
      case FIXED, VARIABLE, COUNTER -> single(value.remaining());
      case LIST, SET, MAP -> elements(value);
      case FIELDS -> fields(value);
    };
  }

  double mean(MeanSize size) {
    if (!type.multiCell()) {
      return single(size.serialized(type));
    }
    if (shape == Shape.FIELDS) {
      return complex(
          type.parts().size(),
          type.parts().stream().mapToDouble(part -> cell(FIELD_PATH, size.serialized(part))).sum());
    }
    double first = size.serialized(type.parts().getFirst());
    double last = size.serialized(type.parts().getLast());
    return complex(size.itemCount(), size.itemCount() * element(first, last));
  }

  /** How many cells a value of mean size makes. */
  double count(MeanSize size) {
    return !type.multiCell() ? 1 : shape == Shape.FIELDS ? type.parts().size() : size.itemCount();
  }

  private double single(double length) {
    if (shape == Shape.COUNTER) {
      return cellHeader + Storage.prefixed(counterLength);
    }
    return cellHeader + (shape == Shape.FIXED || length == 0 ? length : Storage.prefixed(length));
  }

  private double elements(ByteBuffer value) {
    int at = value.position();
    int count = value.hasRemaining() ? value.getInt(at) : 0;
    at += Integer.BYTES;
    double bytes = 0;
    for (int i = 0; i < count; i++) {
      int first = Math.max(0, value.getInt(at));
      at += Integer.BYTES + first;
      int second = 0;
      if (shape == Shape.MAP) {
        second = Math.max(0, value.getInt(at));
        at += Integer.BYTES + second;
      }
      bytes += element(first, second);
    }
    return complex(count, bytes);
  }

  private double fields(ByteBuffer value) {
    int count = 0;
    double bytes = 0;
    int at = value.position();
    while (at < value.limit()) {
      int length = value.getInt(at);
      at += Integer.BYTES + Math.max(0, length);
      if (length >= 0) {
        count++;
        bytes += cell(FIELD_PATH, length);
      }
    }
    return complex(count, bytes);
  }

  private double element(double first, double second) {
    return shape == Shape.LIST
        ? cell(LIST_PATH, first)
        : cell(first, shape == Shape.MAP ? second : 0);
  }

  private double cell(double path, double value) {
    return cellHeader + Storage.prefixed(path) + (value == 0 ? 0 : Storage.prefixed(value));
  }

  private double complex(double count, double cells) {
    return deletion + Storage.vint((long) count) + cells;
  }

  private static Shape shapeOf(CqlType type) {
    if (type == CqlType.Native.COUNTER) {
      return Shape.COUNTER;
    } else if (!type.multiCell()) {
      return Storage.fixedLength(type) > 0 ? Shape.FIXED : Shape.VARIABLE;
    }
    return switch (type) {
      case CqlType.ListOf _ -> Shape.LIST;
      case CqlType.SetOf _ -> Shape.SET;
      case CqlType.MapOf _ -> Shape.MAP;
      default -> Shape.FIELDS;
    };
  }
}
