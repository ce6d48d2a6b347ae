package dev.keywright.modeler.rekey;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.split.SplitRule;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is still wrong under the chosen key. A fault that the move cures is no finding. */
record Leftovers(Brief brief, Trial trial, Growth growth, NewKey chosen) {
  static final Set<String> BARRING_A_COPY = Set.of("unplaced-rows", "implausible-time");

  private static final long PLAUSIBLE_FROM = Instant.parse("1990-01-01T00:00:00Z").toEpochMilli();
  private static final long PLAUSIBLE_TO = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

  List<Finding> findings() {
    return Stream.of(unplaced(), size(), hotWrites(), hotReads(), fanOut(), time())
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Finding> unplaced() {
    long rows = trial.of(chosen).unplacedRows();
    return when(
        rows > 0,
        "unplaced-rows",
        Severity.ERROR,
        "%s of the table would have no place under this key: a value that it needs is null or empty."
            .formatted(Counts.of(rows, "row")),
        "Give those rows a value first, or build the key from other columns.");
  }

  private Optional<Finding> size() {
    long limit = brief.limits().partitionBytes();
    long largest = trial.of(chosen).largestBytes();
    if (largest > limit) {
      return when(
          true,
          "oversized-partition",
          Severity.ERROR,
          "Under %s the largest partition is %s, over the limit of %s."
              .formatted(name(), ByteSizes.format(largest), ByteSizes.format(limit)),
          chosen.saltSources().isEmpty()
              ? "It is one row: cut its large values into chunks, or keep them in an object store."
              : "Take a finer bucket or more salts.");
    } else if (chosen.isCurrent()) {
      return growth
          .untilFull()
          .flatMap(wait ->
              when(
                  true,
                  "unbounded-partition",
                  Severity.INFO,
                  "If the busiest key went on as it has so far, it would pass %s in %s."
                      .formatted(ByteSizes.format(limit), Durations.format(wait)),
                  "Run rekey again when the table holds a longer history."));
    }
    return when(
        growth.eventually(chosen) > limit,
        "unbounded-partition",
        Severity.WARNING,
        "Under %s the largest partition would grow to about %s, over the limit of %s."
            .formatted(
                name(), ByteSizes.format(growth.eventually(chosen)), ByteSizes.format(limit)),
        "Take a time bucket, or a finer one.");
  }

  private Optional<Finding> hotWrites() {
    double writes = brief.peakWrites() / chosen.salts();
    boolean promotes = !brief.table().partitionKey().containsAll(chosen.columns());
    return when(
        writes > brief.limits().writesPerPartition(),
        "hot-partition",
        promotes ? Severity.WARNING : Severity.ERROR,
        "Under %s the hottest partition takes %s%s writes, over the limit of %s."
            .formatted(
                name(),
                promotes ? "up to " : "",
                Counts.perSecond(writes),
                Counts.perSecond(brief.limits().writesPerPartition())),
        chosen.saltSources().isEmpty()
            ? "One row takes them all. Merge writes in the application; or, for a counter, add a random salt and sum on reading."
            : "Use --salt %d."
                .formatted(SplitRule.saltForHeat(brief.peakWrites(), brief.limits())));
  }

  private Optional<Finding> hotReads() {
    double reads = brief.heat() == null ? 0 : brief.heat().readsPerSecond();
    return when(
        reads > brief.limits().readsPerPartition(),
        "hot-partition",
        Severity.WARNING,
        "One partition takes %s reads, over the limit of %s. A read of its latest rows would visit every salt, so no key lowers that."
            .formatted(
                Counts.perSecond(reads), Counts.perSecond(brief.limits().readsPerPartition())),
        "Put a short-lived cache in front of it.");
  }

  private Optional<Finding> fanOut() {
    double partitions = TypicalRead.partitions(brief, trial, chosen).orElse(0);
    return when(
        !chosen.isCurrent() && partitions > brief.limits().fanOut(),
        "scatter-gather",
        Severity.WARNING,
        "Under %s a typical read touches about %s, over the limit of %d."
            .formatted(
                name(), Counts.of(Math.rint(partitions), "partition"), brief.limits().fanOut()),
        "Record which pieces of each key hold rows, so that reads skip the empty ones; or split only the large keys.");
  }

  private Optional<Finding> time() {
    Census.Period all = trial.census().history();
    if (all == null || brief.proposal().time() == null) {
      return Optional.empty();
    }
    return when(
        all.last() < PLAUSIBLE_FROM || all.first() > PLAUSIBLE_TO,
        "implausible-time",
        Severity.ERROR,
        "Read as --time says, the rows run from %s to %s."
            .formatted(Instant.ofEpochMilli(all.first()), Instant.ofEpochMilli(all.last())),
        "Check the unit: seconds, millis, micros or snowflake.");
  }

  private String name() {
    return chosen.isCurrent() ? "the present key" : chosen.table(brief.target()).keyNotation();
  }

  private Optional<Finding> when(
      boolean found, String rule, Severity severity, String message, String fix) {
    return found
        ? Optional.of(Finding.of(rule, severity, brief.table().name(), message, fix))
        : Optional.empty();
  }
}
