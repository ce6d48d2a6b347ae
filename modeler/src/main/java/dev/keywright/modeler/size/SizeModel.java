package dev.keywright.modeler.size;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The uncompressed bytes that a table's partitions take in a compacted SSTable, on one replica. A
 * partition is its overhead plus its rows. Immutable, so threads may share it.
 */
public final class SizeModel {
  /*
   * The layout is that of Cassandra 3.0 to 5.0 (UnfilteredSerializer, Cell.Serializer):
   *
   *   partition = u16 length, key, deletion, [static row], rows, end flag
   *   row       = flags, clustering, vint body length, body
   *   body      = vint length of the row before, [timestamp, [ttl, expiry]], [absent columns], cells
   *
   * Rows are taken to be inserted whole, so that their cells share the row's times; a cell set by a
   * later UPDATE carries its own, a few bytes more. Counter and static cells always carry their
   * own. A null is taken to be absent, not a tombstone. Results are fractional because a time takes
   * its mean length over the spread that Writes states.
   *
   * A live partition's deletion takes 12 bytes up to format nb, which 5.0 writes as shipped, and 1
   * byte in oa and BTI.
   */
  private static final int LIVE_DELETION = 12;
  private static final int COMPACT_LIVE_DELETION = 1;
  private static final int BITMAP_COLUMNS = 64;

  /** How much smaller each partition is in the formats {@code oa} and BTI. */
  public static final int NEW_FORMAT_SAVING = LIVE_DELETION - COMPACT_LIVE_DELETION;

  /** One row's serialized values, such as a driver row's {@code getBytesUnsafe}. */
  @FunctionalInterface
  public interface Values {
    /** The value at an index into {@link Table#columns}; null where the row has none. */
    @Nullable ByteBuffer get(int column);
  }

  private final Table table;
  private final Writes writes;
  private final int deletion;
  private final int firstClustering;
  private final int[] clusteringLengths;
  private final double rowTimes;
  private final Group statics;
  private final Group regulars;

  /** The model for the file formats up to {@code nb}. */
  public SizeModel(Table table, Writes writes) {
    this(table, writes, LIVE_DELETION);
  }

  private SizeModel(Table table, Writes writes, int deletion) {
    this.table = table;
    this.writes = writes;
    this.deletion = deletion;
    firstClustering = table.partitionKey().size();
    clusteringLengths =
        table.clusteringColumns().stream().mapToInt(c -> Storage.fixedLength(c.type())).toArray();
    boolean deletions = table.columns().stream().anyMatch(column -> column.type().multiCell());
    double times =
        table.hasCounters()
            ? writes.counterTimestampBytes()
            : writes.timestampBytes() + writes.expiryBytes(deletions);
    rowTimes = table.hasCounters() ? 0 : times;
    int firstStatic = table.primaryKey().size();
    statics = new Group(table.statics(), firstStatic, writes, times);
    regulars =
        new Group(table.regulars(), firstStatic + table.statics().size(), writes, times - rowTimes);
  }

  /** This model for the formats {@code oa} and BTI, whose partitions are 11 bytes smaller. */
  public SizeModel inNewFormat() {
    return new SizeModel(table, writes, COMPACT_LIVE_DELETION);
  }

  /** The bytes of one row. Reads only the clustering and regular columns; allocates nothing. */
  public double row(Values values) {
    double clustering = 0;
    for (int i = 0; i < clusteringLengths.length; i++) {
      if (clusteringLengths[i] > 0) {
        clustering += clusteringLengths[i];
      } else {
        ByteBuffer value = values.get(firstClustering + i);
        clustering += clusteringValue(value == null ? 0 : value.remaining());
      }
    }
    return row(clustering, regulars.of(values));
  }

  /**
   * The bytes of a partition apart from its rows. Reads only the static columns; allocates nothing.
   *
   * @param keyLength of the serialized partition key, as {@code KeyCodec.pack} gives it
   */
  public double overhead(int keyLength, Values values) {
    return overhead((double) keyLength, statics.of(values));
  }

  /** The bytes of a row whose values have these mean sizes. */
  public double meanRow(Function<Column, MeanSize> sizes) {
    double clustering = 0;
    for (Column column : table.clusteringColumns()) {
      double length = sizes.apply(column).serialized(column.type());
      clustering += Storage.fixedLength(column.type()) > 0 ? length : clusteringValue(length);
    }
    return row(clustering, regulars.mean(sizes));
  }

  /** The bytes of a partition apart from its rows, where values have these mean sizes. */
  public double meanOverhead(Function<Column, MeanSize> sizes) {
    int framing = table.partitionKey().size() > 1 ? 3 : 0;
    double key =
        table.partitionKey().stream()
            .mapToDouble(column -> framing + sizes.apply(column).serialized(column.type()))
            .sum();
    return overhead(key, statics.mean(sizes));
  }

  /** The cells in a row whose values have these mean sizes. Key columns make none. */
  public double meanCells(Function<Column, MeanSize> sizes) {
    double cells = 0;
    for (int i = 0; i < regulars.cells.length; i++) {
      cells += regulars.cells[i].count(sizes.apply(table.regulars().get(i)));
    }
    return cells;
  }

  private double row(double clusteringValues, double cells) {
    double head = 1 + ((clusteringLengths.length + 31) >> 5) + clusteringValues;
    double body = rowTimes + cells;
    // The row before is taken to be as long as this one; the first follows the partition's header.
    int before = clusteringLengths.length == 0 ? 1 : Storage.vint((long) (head + body + 2));
    return head + Storage.prefixed(before + body);
  }

  private double overhead(double key, double staticCells) {
    double staticRow = statics.cells.length == 0 ? 0 : 2 + Storage.prefixed(1 + staticCells);
    return 2 + key + deletion + staticRow + 1;
  }

  private static double clusteringValue(double length) {
    return length == 0 ? 0 : Storage.prefixed(length);
  }

  /** The static or the regular columns. */
  private static final class Group {
    private final List<Column> columns;
    private final int first;
    private final Cells[] cells;

    /** Each column's place in the file, where simple columns come first, in order of name. */
    private final int[] places;

    Group(List<Column> columns, int first, Writes writes, double ownTimes) {
      this.columns = columns;
      this.first = first;
      cells =
          columns.stream().map(c -> new Cells(c.type(), writes, ownTimes)).toArray(Cells[]::new);
      List<Column> stored =
          columns.stream()
              .sorted(
                  Comparator.comparing((Column column) -> column.type().multiCell())
                      .thenComparing(Column::name))
              .toList();
      places = columns.stream().mapToInt(stored::indexOf).toArray();
    }

    double of(Values values) {
      double bytes = 0;
      int absent = 0;
      long bitmap = 0;
      for (int i = 0; i < cells.length; i++) {
        ByteBuffer value = values.get(first + i);
        if (value == null) {
          absent++;
          bitmap |= 1L << places[i];
        } else {
          bytes += cells[i].of(value);
        }
      }
      if (absent == 0) {
        return bytes;
      }
      return bytes
          + (cells.length < BITMAP_COLUMNS
              ? Storage.vint(bitmap)
              : Storage.vint(absent) + Math.min(absent, cells.length - absent));
    }

    double mean(Function<Column, MeanSize> sizes) {
      double bytes = 0;
      for (int i = 0; i < cells.length; i++) {
        bytes += cells[i].mean(sizes.apply(columns.get(i)));
      }
      return bytes;
    }
  }
}
