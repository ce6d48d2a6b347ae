package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.DriverTypes;
import dev.keywright.loader.value.Numbers;
import dev.keywright.modeler.plan.ReadPlan;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The counts and sums of an aggregate. Sums are exact, so they do not depend on the order in which
 * partitions answer. A total is a bigint, but a double for floats and doubles, and a varint or
 * decimal for those.
 */
final class Totals {
  private final int[] columns;
  private final List<CqlType> types;
  private final ResultRow.Header header;

  Totals(List<ReadPlan.Total> totals, ColumnDefinitions selected, CodecRegistry codecs) {
    columns =
        totals.stream()
            .map(ReadPlan.Total::column)
            .mapToInt(
                name -> name == null ? -1 : selected.firstIndexOf(CqlIdentifier.fromInternal(name)))
            .toArray();
    types =
        Arrays.stream(columns)
            .mapToObj(i ->
                i < 0 ? CqlType.Native.BIGINT : DriverTypes.fromDriver(selected.get(i).getType()))
            .toList();
    List<DataType> results = types.stream().map(t -> DriverTypes.toDriver(widened(t))).toList();
    header =
        new ResultRow.Header(
            totals.stream().map(total -> total.aggregate().label()).toList(), results, codecs);
  }

  /** Totals of no rows, to which any thread may add. */
  Running start() {
    return new Running();
  }

  final class Running {
    private final BigDecimal[] sums = new BigDecimal[columns.length];

    private Running() {
      Arrays.fill(sums, BigDecimal.ZERO);
    }

    synchronized void add(Row row) {
      for (int i = 0; i < sums.length; i++) {
        ByteBuffer value = columns[i] < 0 ? Numbers.bigint(1) : row.getBytesUnsafe(columns[i]);
        if (value != null) {
          sums[i] = sums[i].add(Numbers.exact(types.get(i), value));
        }
      }
    }

    synchronized ResultRow result() {
      return new ResultRow(
          header,
          IntStream.range(0, sums.length)
              .mapToObj(i -> serialize(widened(types.get(i)), sums[i]))
              .toArray(ByteBuffer[]::new));
    }
  }

  private static CqlType.Native widened(CqlType type) {
    return switch ((CqlType.Native) type) {
      case FLOAT, DOUBLE -> CqlType.Native.DOUBLE;
      case VARINT, DECIMAL -> (CqlType.Native) type;
      default -> CqlType.Native.BIGINT;
    };
  }

  private static ByteBuffer serialize(CqlType.Native type, BigDecimal sum) {
    return switch (type) {
      case DOUBLE -> Numbers.bigint(Double.doubleToLongBits(sum.doubleValue()));
      case DECIMAL -> Numbers.decimal(sum);
      case VARINT -> ByteBuffer.wrap(sum.toBigInteger().toByteArray());
      default -> Numbers.bigint(sum.longValueExact());
    };
  }
}
