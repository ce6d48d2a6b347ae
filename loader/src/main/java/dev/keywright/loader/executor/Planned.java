package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.loader.value.Numbers;
import dev.keywright.modeler.plan.Marker;
import dev.keywright.modeler.plan.Statement;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A planned statement, prepared and ready to bind. */
final class Planned {
  /** The write time that leaves the timestamp to the driver's clock. */
  static final long NOW = Long.MIN_VALUE;

  final PreparedStatement prepared;
  final boolean expires;
  private final List<Marker> markers;
  private final int[] columns;
  private final boolean idempotent;
  private final int pageSize;

  Planned(Statement statement, PreparedStatement prepared, Copy copy, Sender.Access access) {
    this.prepared = prepared;
    pageSize = copy.pageSize;
    markers = statement.markers();
    columns = markers.stream().mapToInt(marker -> column(marker, copy)).toArray();
    expires = markers.contains(Marker.Computed.TIME_TO_LIVE);
    idempotent = access == Sender.Access.READ || copy.counters.length == 0;
  }

  /** Binds a read or a sweep of one key. The cursor's values are by column name. */
  BoundStatement bindKey(
      @Nullable ByteBuffer[] key, Call call, Map<String, ByteBuffer> cursor, int wanted) {
    return bind(key, call, cursor, wanted, NOW, 0);
  }

  /** Binds a mutation of one row. */
  BoundStatement bindRow(@Nullable ByteBuffer[] row, Call call, long writeMicros, int ttl) {
    return bind(row, call, Map.of(), 0, writeMicros, ttl);
  }

  private BoundStatement bind(
      @Nullable ByteBuffer[] row,
      Call call,
      Map<String, ByteBuffer> cursor,
      int wanted,
      long writeMicros,
      int ttl) {
    BoundStatementBuilder bound =
        prepared.boundStatementBuilder().setIdempotence(idempotent).setPageSize(pageSize);
    for (int i = 0; i < columns.length; i++) {
      Marker marker = markers.get(i);
      if (columns[i] >= 0) {
        if (row[columns[i]] != null || marker instanceof Marker.Value) {
          bound = bound.setBytesUnsafe(i, row[columns[i]]);
        }
      } else if (marker instanceof Marker.Argument argument) {
        bound = bound.setBytesUnsafe(i, call.value(argument.operand()));
      } else if (marker instanceof Marker.Cursor last) {
        bound = bound.setBytesUnsafe(i, Objects.requireNonNull(cursor.get(last.column())));
      } else if (marker != Marker.Computed.WRITE_TIME) {
        int number = marker == Marker.Computed.ROWS_WANTED ? wanted : ttl;
        bound = bound.setBytesUnsafe(i, Numbers.of(number, Integer.BYTES));
      } else if (writeMicros != NOW) {
        bound = bound.setBytesUnsafe(i, Numbers.bigint(writeMicros));
      }
    }
    return bound.build();
  }

  private static int column(Marker marker, Copy copy) {
    return switch (marker) {
      case Marker.Value(String column) -> copy.indexOf(column);
      case Marker.ValueIfSet(String column) -> copy.indexOf(column);
      case Marker.Argument _, Marker.Cursor _, Marker.Computed _ -> -1;
    };
  }
}
