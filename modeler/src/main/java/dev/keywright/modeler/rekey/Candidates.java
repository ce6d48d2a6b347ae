package dev.keywright.modeler.rekey;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.naming.Periods;
import dev.keywright.modeler.naming.Role;
import dev.keywright.modeler.naming.Words;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.SplitRule;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The keys worth trying on a table. */
final class Candidates {
  private static final List<Integer> SALTS = List.of(2, 4, 8, 16, 32);
  private static final int MOST_PROMOTED = 3;

  private final Brief brief;
  private final Table table;
  private final NewKey current;

  Candidates(Brief brief) {
    this.brief = brief;
    table = brief.table();
    current = NewKey.current(table);
  }

  /** The present key first. */
  List<NewKey> all() {
    int heatSalts = SplitRule.saltForHeat(brief.peakWrites(), brief.limits());
    Set<NewKey> keys = new LinkedHashSet<>(List.of(current));
    keys.addAll(finer());
    if (canSalt()) {
      SALTS.forEach(salts -> keys.add(current.withSalts(salts)));
      keys.add(current.withSalts(heatSalts));
      finer().forEach(key -> keys.add(key.withSalts(heatSalts)));
    }
    keys.addAll(promoted());
    keys.addAll(coarser());
    brief.proposed().ifPresent(key -> keys.addAll(List.of(key.unsplit(), key)));
    return List.copyOf(keys);
  }

  boolean canSalt() {
    return !table.clustering().isEmpty();
  }

  /** The present key with each width that is finer than a bucket that it already has. */
  List<NewKey> finer() {
    TimeColumn time = brief.time().orElse(null);
    if (time == null || !canSalt() || table.partitionKey().contains(time.column())) {
      return List.of();
    }
    return bucketed(table.partitionKey(), time, order -> order < 0);
  }

  /** The present key with one clustering column, other than a time, moved into it. */
  List<NewKey> promoted() {
    Optional<Column> time = brief.time().map(TimeColumn::column);
    return table.clusteringColumns().stream()
        .filter(column -> !Role.ticks(column) && !time.equals(Optional.of(column)))
        .limit(MOST_PROMOTED)
        .map(column -> Stream.concat(table.partitionKey().stream(), Stream.of(column)).toList())
        .map(columns -> new NewKey(table, columns, null, 1))
        .toList();
  }

  /** Where the key has a bucket beside other columns: those alone, then with each wider bucket. */
  List<NewKey> coarser() {
    List<Column> rest = table.partitionKey().stream().filter(c -> !isBucket(c)).toList();
    if (rest.isEmpty() || rest.size() == table.partitionKey().size()) {
      return List.of();
    }
    List<NewKey> keys = new ArrayList<>(List.of(new NewKey(table, rest, null, 1)));
    brief.time().ifPresent(time -> keys.addAll(bucketed(rest, time, order -> order > 0)));
    return List.copyOf(keys);
  }

  /** Whether a column of the partition key looks like a time bucket. */
  static boolean isBucket(Column column) {
    Role role = Role.of(column);
    return role == Role.PERIOD
        || role == Role.INSTANT
        || Words.of(column.name()).head().equals("bucket");
  }

  private List<NewKey> bucketed(
      List<Column> columns, TimeColumn time, IntPredicate againstPresent) {
    Width present = Periods.finest(table.partitionKey()).orElse(null);
    return Demand.widthsFor(time.format()).stream()
        .filter(
            width -> present == null || againstPresent.test(width.mean().compareTo(present.mean())))
        .map(width -> new NewKey(table, columns, time.bucket(width), 1))
        .toList();
  }
}
