package dev.keywright.modeler.rekey;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.salt.Salt;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The way from a table to its twin under a new key. Text between backticks is code.
 *
 * @param functions how the application computes each added column
 * @param breaks what the application must change
 * @param steps in order: create, dual write, backfill, verify, cut over, drop
 */
public record Migration(
    NewKey key, Table table, List<Formula> functions, List<String> breaks, List<String> steps) {

  /** The definition of an added column, with values by which to check an implementation. */
  public record Formula(Column column, String specification, List<TestVector> testVectors) {}

  static Migration to(Brief brief, Trial trial, NewKey key) {
    return new Migration(
        key,
        key.table(brief.target()),
        functions(key),
        Breakage.of(brief, trial.census(), key),
        steps(brief, key));
  }

  /** The CREATE TABLE statement. Any types that it needs are in the keyspace already. */
  public String ddl() {
    return Ddl.createTable(table);
  }

  /** The steps that remain once the backfill has been verified. */
  public List<String> stepsAfterCopy() {
    return steps.subList(steps.size() - 2, steps.size());
  }

  private static List<Formula> functions(NewKey key) {
    List<Formula> functions = new ArrayList<>();
    Bucket bucket = key.bucket();
    if (bucket != null) {
      Column column = key.bucketColumn().orElseThrow();
      functions.add(new Formula(column, bucket.specification(), bucket.testVectors()));
    }
    key.saltColumn()
        .map(column ->
            new Formula(
                column,
                Salt.specification(key.saltSources(), key.salts()),
                Salt.testVectors(key.saltSources(), key.salts())))
        .ifPresent(functions::add);
    return List.copyOf(functions);
  }

  private static List<String> steps(Brief brief, NewKey key) {
    String old = brief.table().name().cql();
    String twin = brief.target().cql();
    boolean counters = brief.table().hasCounters();
    return List.of(
        "Create `" + twin + "` with the statement above.",
        counters
            ? "Dual write: send each increment to both tables."
            : "Dual write: send each insert, update and delete to both tables, with one write timestamp.",
        counters
            ? "Backfill: counters cannot be copied while they change. Pause the writers, and add to each new counter what it lacks of the old one."
            : "Backfill: `%s`. It keeps write timestamps, so it never replaces a newer write. If it stops, run it again."
                .formatted(copyCommand(brief, key)),
        "Verify: %s`keywright measure %s` shows the new partitions."
            .formatted(counters ? "" : "the copy ends by comparing both tables, and ", shell(twin)),
        "Cut over: with every writer writing both tables since before the backfill, move the reads to the new one.",
        "When you need no way back, stop writing the old table and `DROP TABLE " + old + "`.");
  }

  /** It pins the whole key, so that a later run cannot choose another as the rows change. */
  private static String copyCommand(Brief brief, NewKey key) {
    List<String> words = new ArrayList<>(List.of("keywright", "rekey", key.source().name().cql()));
    if (!key.columns().equals(key.source().partitionKey())) {
      words.addAll(
          List.of(
              "--key", key.columns().stream().map(Column::cql).collect(Collectors.joining(","))));
    }
    if (key.bucket() != null) {
      var time = new TimeColumn(key.bucket().source(), key.bucket().format());
      words.addAll(List.of("--time", time.argument(), "--bucket", key.bucket().label()));
    }
    if (key.salts() > 1) {
      words.addAll(List.of("--salt", Integer.toString(key.salts())));
    }
    boolean sameKeyspace = brief.target().keyspace().equals(key.source().name().keyspace());
    words.addAll(
        List.of(
            "--copy-to",
            sameKeyspace ? Identifiers.quote(brief.target().name()) : brief.target().cql()));
    return words.stream().map(Migration::shell).collect(Collectors.joining(" "));
  }

  private static String shell(String word) {
    return word.matches("[\\w.,:=-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
