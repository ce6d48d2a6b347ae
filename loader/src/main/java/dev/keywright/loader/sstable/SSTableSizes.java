package dev.keywright.loader.sstable;

import static java.util.stream.Collectors.groupingBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;

/** Measures tables from their SSTables. It opens every file read-only and writes nothing. */
public final class SSTableSizes {
  private static final int STEPS_PER_TABLE = 256;

  private SSTableSizes() {}

  /**
   * Measures every table under some folders. An unreadable SSTable becomes a gap in its table's
   * coverage.
   *
   * @param folders those of tables, snapshots, keyspaces or whole nodes
   * @param top how many of each table's largest partitions to name
   * @throws InputException if a folder holds no SSTables, or no SSTable at all can be read
   */
  public static Measurement measure(List<Path> folders, int top, Progress progress)
      throws InterruptedException {
    try {
      return combine(measureEach(byTable(FolderSearch.under(folders)), top, progress), folders);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (CancellationException interruptedRead) {
      throw new InterruptedException();
    }
  }

  /** Tables that share a name but not an id, as after a drop, are told apart by their ids. */
  private static Map<TableName, List<TableFolder>> byTable(List<TableFolder> folders) {
    Map<TableName, List<TableFolder>> tables = new TreeMap<>();
    for (List<TableFolder> namesakes :
        folders.stream().collect(groupingBy(TableFolder::table)).values()) {
      long ids =
          namesakes.stream().map(TableFolder::id).filter(id -> !id.isEmpty()).distinct().count();
      tables.putAll(
          namesakes.stream()
              .collect(groupingBy(folder -> ids > 1 ? folder.tableWithId() : folder.table())));
    }
    return tables;
  }

  private static List<StoredTable> measureEach(
      Map<TableName, List<TableFolder>> tables, int top, Progress progress)
      throws IOException, InterruptedException {
    List<StoredTable> stored = new ArrayList<>();
    long steps = (long) tables.size() * STEPS_PER_TABLE;
    try (Progress.Task task = progress.start("Reading SSTable indexes", steps)) {
      DoubleConsumer advance = share -> task.advance(Math.round(share * STEPS_PER_TABLE));
      for (var table : tables.entrySet()) {
        stored.add(StoredTable.measure(table.getKey(), table.getValue(), top, advance));
      }
    }
    return stored;
  }

  private static Measurement combine(List<StoredTable> tables, List<Path> folders) {
    List<Partitioner> partitioners =
        tables.stream().map(StoredTable::partitioner).filter(Objects::nonNull).distinct().toList();
    if (partitioners.isEmpty()) {
      throw nothingRead(tables, folders);
    }
    if (partitioners.size() > 1) {
      throw new InputException(
          "these SSTables come from clusters with different partitioners. Measure one cluster at a time.");
    }
    return new Measurement(
        Instant.now(),
        new Cluster(null, partitioners.getFirst(), List.of()),
        tables.stream().map(StoredTable::measurement).toList(),
        tables.stream().flatMap(table -> table.notes().stream()).toList());
  }

  private static InputException nothingRead(List<StoredTable> tables, List<Path> folders) {
    List<Coverage.Gap> gaps =
        tables.stream()
            .flatMap(table ->
                Objects.requireNonNull(table.measurement().sizes()).coverage().gaps().stream())
            .toList();
    if (gaps.isEmpty()) {
      return new InputException(
          folders.getFirst()
              + " holds only unfinished SSTables. Try again when the flush has ended.");
    }
    return new InputException(
        gaps.getFirst().reason()
            + (gaps.size() == 1
                ? ""
                : "; nor can any of the other " + (gaps.size() - 1) + " be read")
            + ". Measure an intact copy, such as a fresh snapshot.");
  }
}
