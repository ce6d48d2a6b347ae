package dev.keywright.reports.diff;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Node;
import dev.keywright.core.schema.TableName;
import dev.keywright.reports.diff.TablePair.Presence;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.measurement.Comparison.Side;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Two measurements, judged by the same thresholds. Its findings are the regressions alone. */
public final class MeasurementDiff implements Report {
  private final String subtitle;
  private final MeasurementReport before;
  private final MeasurementReport after;
  private final Thresholds thresholds;
  private final List<TablePair> pairs;

  private MeasurementDiff(
      String subtitle, MeasurementReport before, MeasurementReport after, Thresholds thresholds) {
    this.subtitle = subtitle;
    this.before = before;
    this.after = after;
    this.thresholds = thresholds;
    pairs = pair();
  }

  /**
   * Compares two measurements.
   *
   * @param subtitle names the two
   * @throws InputException if they have no table in common
   */
  public static MeasurementDiff of(
      String subtitle, Measurement before, Measurement after, Thresholds thresholds) {
    var diff =
        new MeasurementDiff(
            subtitle,
            MeasurementReport.of(before, thresholds),
            MeasurementReport.of(after, thresholds),
            thresholds);
    if (!diff.pairs.isEmpty()
        && diff.pairs.stream().noneMatch(pair -> pair.presence() == Presence.BOTH)) {
      throw new InputException(
          "the two measurements have no table in common; to compare tables of different names, measure each alone");
    }
    return diff;
  }

  @Override
  public Document document() {
    return new MeasurementDiffView(this).document(subtitle);
  }

  @Override
  public JsonObject json() {
    return new JsonObject()
        .put("kind", "measurement-diff")
        .put("regressed", regressed())
        .list(
            "tables",
            pairs,
            pair ->
                JsonObject.table(pair.name())
                    .put("presence", pair.presence())
                    .put(
                        "comparedWith",
                        pair.presence() == Presence.BOTH ? pair.before().table().name() : null)
                    .list("figures", pair.changes(), Change::json))
        .put("fixed", fixed())
        .put("remaining", remaining())
        .put("unverified", unverified());
  }

  @Override
  public List<Finding> findings() {
    return all(Regressions.newOrWorse(ofCluster(before), ofCluster(after)), TablePair::regressions);
  }

  @Override
  public Report redacted(Redaction redaction) {
    return new MeasurementDiff(
        subtitle, before.redacted(redaction), after.redacted(redaction), thresholds);
  }

  @Override
  public boolean partial() {
    return before.partial() || after.partial();
  }

  List<TablePair> pairs() {
    return pairs;
  }

  List<Finding> fixed() {
    return all(
        loadsKnown() ? Regressions.gone(ofCluster(before), ofCluster(after)) : List.of(),
        TablePair::fixed);
  }

  List<Finding> unverified() {
    return all(
        loadsKnown() ? List.of() : Regressions.gone(ofCluster(before), ofCluster(after)),
        TablePair::unverified);
  }

  List<Finding> remaining() {
    return all(Regressions.standing(ofCluster(before), ofCluster(after)), TablePair::remaining);
  }

  private boolean regressed() {
    return findings().stream()
        .anyMatch(
            finding -> finding.accepted() == null && finding.severity().atLeast(Severity.WARNING));
  }

  private boolean loadsKnown() {
    List<Node> nodes = after.measurement().cluster().nodes();
    return !nodes.isEmpty() && nodes.stream().allMatch(node -> node.loadBytes() != null);
  }

  private List<Finding> all(List<Finding> ofCluster, Function<TablePair, List<Finding>> ofTable) {
    return Stream.concat(
            ofCluster.stream(), pairs.stream().flatMap(pair -> ofTable.apply(pair).stream()))
        .sorted(Finding.WORST_FIRST)
        .toList();
  }

  private static List<Finding> ofCluster(MeasurementReport report) {
    return report.findings().stream().filter(finding -> finding.table() == null).toList();
  }

  private List<TablePair> pair() {
    Function<TableName, String> identity = identity();
    Map<String, Side> earlier = sides("Before", before, identity);
    List<TablePair> paired = new ArrayList<>();
    sides("After", after, identity)
        .forEach((name, now) -> {
          Side then = earlier.remove(name);
          paired.add(
              then == null
                  ? new TablePair(absent("Before", now), now, Presence.ADDED, thresholds)
                  : new TablePair(then, now, Presence.BOTH, thresholds));
        });
    earlier
        .values()
        .forEach(then ->
            paired.add(new TablePair(then, absent("After", then), Presence.REMOVED, thresholds)));
    return paired;
  }

  /** Two lone tables are the same table, and so are namesakes in two lone keyspaces. */
  private Function<TableName, String> identity() {
    List<List<TableMeasurement>> both =
        List.of(before.measurement().tables(), after.measurement().tables());
    if (both.stream().allMatch(tables -> tables.size() == 1)) {
      return _ -> "";
    }
    boolean loneKeyspaces =
        both.stream()
            .allMatch(tables ->
                tables.stream().map(table -> table.name().keyspace()).distinct().count() == 1);
    return loneKeyspaces ? TableName::name : TableName::cql;
  }

  private static Map<String, Side> sides(
      String label, MeasurementReport report, Function<TableName, String> identity) {
    Map<Optional<TableName>, List<Finding>> findings =
        report.findings().stream()
            .collect(Collectors.groupingBy(finding -> Optional.ofNullable(finding.table())));
    Map<String, Side> sides = new LinkedHashMap<>();
    for (TableMeasurement table : report.measurement().tables()) {
      sides.put(
          identity.apply(table.name()),
          new Side(label, table, findings.getOrDefault(Optional.of(table.name()), List.of())));
    }
    return sides;
  }

  private static Side absent(String label, Side other) {
    return new Side(
        label,
        new TableMeasurement(other.table().name(), null, null, null, null, null, List.of()),
        List.of());
  }
}
