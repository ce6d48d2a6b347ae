package dev.keywright.loader.scan;

import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sizes one table by reading it. An interrupt while it reads gives partial sizes, and stays set.
 */
public final class SizeScan {
  private final Connection connection;
  private final Replication replication;
  private final Table table;
  private final RangeReader reader;
  private final Ring ring;

  /** A scan of one table of a keyspace that has this replication. */
  public SizeScan(
      Connection connection, Replication replication, Table table, ScanOptions options) {
    this.connection = connection;
    this.replication = replication;
    this.table = table;
    reader = new RangeReader(connection, replication, table, options);
    ring = connection.ring();
  }

  /** Reads the whole table, and keeps its {@code top} largest partitions. */
  public Sizes measure(boolean withBytes, int top, Progress progress) throws InterruptedException {
    return scan(List.of(ring.partitioner().wholeRing()), null, withBytes, top, progress);
  }

  /** Reads the gaps of an earlier scan of this table on this ring, and adds them to it. */
  public Sizes resume(Sizes saved, int top, Progress progress) throws InterruptedException {
    List<TokenRange> gaps = saved.coverage().gaps().stream().map(Pieces::rangeOf).toList();
    Long found = saved.partitions();
    // Partitions that the earlier scan ranked below its list are gone, so the list cannot grow.
    boolean cutShort = found != null && found > saved.largest().size();
    int known = cutShort ? Math.max(1, Math.min(top, saved.largest().size())) : top;
    return scan(gaps, saved, ScannedSizes.hasBytes(saved), known, progress);
  }

  /** The sizes of a table that is wholly unread, from which a scan can resume. */
  public Sizes unread(boolean withBytes, String reason) {
    var gap = new Coverage.Gap(ring.partitioner().wholeRing(), null, reason);
    return new ScannedSizes(ring, replication, table, withBytes)
        .sizes(
            new SizeSink(null, ring.ranges().size(), 1),
            new Coverage(0, List.of(gap)),
            Agreement.AGREED);
  }

  private Sizes scan(
      List<TokenRange> wanted, @Nullable Sizes saved, boolean withBytes, int top, Progress progress)
      throws InterruptedException {
    RowSizer sizer =
        withBytes
            ? new RowSizer(table, sizeModels(connection, replication, table).apply(table))
            : null;
    int ranges = ring.ranges().size();
    var result = new ScannedSizes(ring, replication, table, withBytes);
    var total = new SizeSink(sizer, ranges, top);
    if (saved != null) {
      result.restore(saved, total);
    }
    Reading<SizeSink> reading =
        reader.read(
            wanted,
            sizer == null ? List.of() : sizer.selectors(),
            () -> new SizeSink(sizer, ranges, top),
            "Scanning " + table.name().dotted(),
            progress);
    reading.sinks().forEach(total::merge);
    if (reading.interrupted()) {
      Thread.currentThread().interrupt();
    }
    return result.sizes(total, reading.coverage(), reading.agreement());
  }

  /**
   * Makes size models for a live table, or for another that is to hold its rows: written as a
   * sample says this one was, in the nodes' file format.
   */
  public static Function<Table, SizeModel> sizeModels(
      Connection connection, Replication replication, Table table) throws InterruptedException {
    int replicas =
        connection.ring().replicas(replication).map(all -> all.getFirst().size()).orElse(1);
    Writes writes = WriteSample.of(connection, table, replicas);
    return connection.writesNewFormat()
        ? shape -> new SizeModel(shape, writes).inNewFormat()
        : shape -> new SizeModel(shape, writes);
  }
}
