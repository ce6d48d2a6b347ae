package dev.keywright.modeler.predict;

import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The requests each second on a table's hottest natural key, and so on its partitions. */
public final class HottestKey {
  private final Layout layout;
  private final KeyVolume volume;
  private final List<Query> changes;

  public HottestKey(Workload workload, Layout layout) {
    this.layout = layout;
    volume = Volumes.of(workload, layout);
    changes =
        workload.queries(layout.entity()).stream().filter(query -> reaches(query.sql())).toList();
  }

  /** A sentence, with its leading space, on the changes that the writes count; empty if none. */
  public String caveat() {
    String names =
        countedChanges().stream()
            .map(change -> "`" + change.name() + "`")
            .collect(Collectors.joining(", "));
    return names.isEmpty()
        ? ""
        : " The writes count the peak of %s, as if all of it fell on one key of this table, over many rows: no salt spreads one row."
            .formatted(names);
  }

  /** The changes that the writes leave out, as they have a rate but no peak. */
  public List<Query> uncountedChanges() {
    return changes.stream()
        .filter(change -> peak(change) == null && change.rate() != null)
        .toList();
  }

  /** The writes that the uncounted changes would add if every call fell on this key. */
  public double uncountedWrites() {
    return uncountedChanges().stream()
        .mapToDouble(change -> Objects.requireNonNull(change.rate()) * writesOf(change))
        .sum();
  }

  /** New rows, updates and deletes, over all of the key's salts; null if none is known. */
  @Nullable Double writes() {
    Double sum = volume.writesPerSecond();
    for (Query change : countedChanges()) {
      sum = Objects.requireNonNull(peak(change)) * writesOf(change) + (sum == null ? 0 : sum);
    }
    return sum;
  }

  /**
   * The reads of one partition; null if none is known. A read that fans out lands on every salt,
   * and one that computes its salt lands on one.
   */
  @Nullable Double reads(List<Query> readers) {
    Double sum = null;
    for (Query reader : readers) {
      Double peak = peak(reader);
      if (peak != null) {
        int shared =
            layout.salt().filter(salt -> salt.followsFrom(reader.sql().fixed())).isPresent()
                ? layout.salts()
                : 1;
        sum = peak / shared + (sum == null ? 0 : sum);
      }
    }
    return sum;
  }

  private List<Query> countedChanges() {
    return changes.stream().filter(change -> peak(change) != null).toList();
  }

  private int writesOf(Query change) {
    return layout.movedBy(change.sql()) ? 2 : 1;
  }

  private boolean reaches(Sql sql) {
    return switch (sql) {
      case Sql.Select _ -> false;
      case Sql.Update update ->
          layout.origins().values().stream()
              .flatMap(origin -> origin.fields().stream())
              .anyMatch(update::changes);
      case Sql.Delete _ -> true;
    };
  }

  /** Where there is only one key, every call is on it. */
  private @Nullable Double peak(Query query) {
    boolean oneKey = volume.keys() != null && volume.keys() == 1;
    return query.peak() == null && oneKey ? query.rate() : query.peak();
  }
}
