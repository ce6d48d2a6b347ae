package dev.keywright.loader.sstable;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the SSTables of one table say. An SSTable that proves unreadable is left out whole, and the
 * rest are walked again, so that none of its figures survives.
 *
 * @param partitioner null if no SSTable could be read
 */
record StoredTable(
    TableMeasurement measurement, @Nullable Partitioner partitioner, List<String> notes) {
  private static final String BASIS =
      "Stored bytes, uncompressed and summed across SSTables: overwritten and deleted data counts until it is compacted away, and unflushed data does not.";

  static StoredTable measure(
      TableName name, List<TableFolder> folders, int top, DoubleConsumer progress)
      throws IOException, InterruptedException {
    try (var live = LiveSSTables.in(folders.stream().map(TableFolder::path).toList())) {
      List<SSTable> sound = new ArrayList<>(live.opened());
      List<String> unreadable = new ArrayList<>(live.unreadable());
      requireOneTable(sound);
      DoubleConsumer report = progress;
      while (!sound.isEmpty()) {
        TableWalk walk = TableWalk.of(sound, top, report);
        Map<SSTable, String> rejected = walk.audit().rejected();
        if (rejected.isEmpty()) {
          Statistics statistics = sound.getFirst().statistics();
          Sizes sizes = sizes(walk, sound, coverage(sound.size(), unreadable));
          return new StoredTable(
              measurement(name, schema(folders, statistics), sizes),
              statistics.partitioner(),
              notes(name, folders, walk));
        }
        sound.removeAll(rejected.keySet());
        unreadable.addAll(rejected.values());
        report = _ -> {};
      }
      return new StoredTable(
          measurement(name, null, unknown(coverage(0, unreadable))), null, List.of());
    }
  }

  private static void requireOneTable(List<SSTable> sstables) {
    for (SSTable sstable : sstables) {
      SSTable first = sstables.getFirst();
      if (sstable.partitioner() != first.partitioner()
          || !cql(sstable.statistics().keyTypes()).equals(cql(first.statistics().keyTypes()))) {
        throw new InputException(
            "%s and %s differ in key type or partitioner, so they are not of one table. Measure each table's files from a folder of its own."
                .formatted(first.dataPath(), sstable.dataPath()));
      }
    }
  }

  private static List<String> cql(List<CqlType> types) {
    return types.stream().map(type -> type.freeze().cql()).toList();
  }

  /** A snapshot's definition of the table, if it fits the files. */
  private static @Nullable Table schema(List<TableFolder> folders, Statistics statistics) {
    for (TableFolder folder : folders) {
      Table schema = folder.schema();
      if (schema != null && cql(KeyCodec.of(schema).types()).equals(cql(statistics.keyTypes()))) {
        return schema;
      }
    }
    return null;
  }

  private static TableMeasurement measurement(TableName name, @Nullable Table schema, Sizes sizes) {
    return new TableMeasurement(name, schema, null, sizes, null, null, List.of());
  }

  private static Coverage coverage(int sound, List<String> unreadable) {
    return unreadable.isEmpty()
        ? Coverage.COMPLETE
        : new Coverage(
            (double) sound / (sound + unreadable.size()),
            unreadable.stream().sorted().map(why -> new Coverage.Gap(null, null, why)).toList());
  }

  private static Sizes sizes(TableWalk walk, List<SSTable> sstables, Coverage coverage) {
    Statistics statistics = sstables.getFirst().statistics();
    var totals = walk.tally().sizes().totals();
    long partitions = 0;
    long bytes = 0;
    for (int range = 0; range < totals.ranges().size(); range++) {
      partitions += totals.partitions(range);
      bytes += totals.bytes(range);
    }
    long most = walk.largest().isEmpty() ? 0 : walk.largest().getFirst().bytes();
    boolean partial = coverage.partial();
    boolean deletions = sstables.stream().anyMatch(one -> one.statistics().mayHoldDeletions());
    return new Sizes(
        Source.SSTABLES,
        partial ? BASIS + " Some SSTables were unreadable, so these are lower bounds." : BASIS,
        certainty(walk, coverage, deletions),
        certainty(walk, coverage, deletions || walk.tally().anySplit()),
        coverage,
        partitions,
        null,
        bytes,
        new Bounds(most, partial ? null : most),
        walk.largest().stream().map(large -> partition(large, statistics)).toList(),
        walk.tally().sizes().histogram().buckets().stream()
            .map(bucket -> new Sizes.Bin(bucket.atLeast(), bucket.atMost(), bucket.count()))
            .toList(),
        ReportedRanges.of(totals, statistics.partitioner()),
        List.of());
  }

  /**
   * A missing SSTable makes a figure too low, and dead data too high. The largest copy of a
   * replicated partition may still lack what another replica holds.
   */
  private static Certainty certainty(TableWalk walk, Coverage coverage, boolean deadData) {
    if (coverage.partial()) {
      return Certainty.BOUND;
    } else if (walk.tally().replicated() > 0) {
      return Certainty.ESTIMATE;
    }
    return deadData ? Certainty.BOUND : Certainty.EXACT;
  }

  private static Sizes unknown(Coverage coverage) {
    return new Sizes(
        Source.SSTABLES,
        BASIS,
        Certainty.BOUND,
        Certainty.BOUND,
        coverage,
        null,
        null,
        null,
        null,
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  private static Sizes.Partition partition(TableWalk.Keyed large, Statistics statistics) {
    ByteBuffer bytes = large.entry().key().slice();
    PartitionKey key;
    try {
      key = new KeyCodec(statistics.keyTypes()).decode(bytes);
    } catch (IllegalArgumentException notOfTheseTypes) {
      key = new KeyCodec(List.of(CqlType.Native.BLOB)).decode(bytes);
    }
    return new Sizes.Partition(key, large.entry().token(), large.bytes(), null, null);
  }

  private static List<String> notes(TableName name, List<TableFolder> folders, TableWalk walk) {
    List<String> notes = new ArrayList<>();
    if (folders.size() > 1) {
      notes.add(
          "%s lies in %s folders, with %s in more than one. Each partition counts once, at the size of its largest copy."
              .formatted(
                  name.dotted(),
                  folders.size(),
                  Counts.of(walk.tally().replicated(), "partition")));
    }
    List<String> doubts = walk.audit().doubts();
    if (!doubts.isEmpty()) {
      notes.add(
          "The sizes of %s come from its indexes, but could not be compared with the data: %s%s."
              .formatted(
                  name.dotted(),
                  doubts.getFirst(),
                  doubts.size() == 1 ? "" : " (and " + (doubts.size() - 1) + " more)"));
    }
    return notes;
  }
}
