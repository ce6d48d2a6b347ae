package dev.keywright.reports.finding;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.schema.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One judgement in progress: what the rules consult, and what they have concluded so far. */
final class Inquiry {
  private final Topology topology;
  private final Thresholds thresholds;
  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, List<TableName>> unjudged = new LinkedHashMap<>();

  Inquiry(Cluster cluster, Thresholds thresholds) {
    this.topology = new Topology(cluster);
    this.thresholds = thresholds;
  }

  Topology topology() {
    return topology;
  }

  Thresholds thresholds() {
    return thresholds;
  }

  Limits limits() {
    return thresholds.limits();
  }

  void found(Finding finding) {
    findings.add(finding);
  }

  /** Records the worst of a table's offenders, and the next too if that key is accepted. */
  void foundWorst(List<Finding> worstFirst) {
    for (Finding finding : worstFirst) {
      found(finding);
      if (!thresholds.accepted().namesKeyOf(finding)) {
        return;
      }
    }
  }

  void cannotJudge(String sentence) {
    unjudged.putIfAbsent(sentence, List.of());
  }

  /** Tables with the same sentence are listed together, at its {@code %s}. */
  void cannotJudge(String sentence, TableMeasurement table) {
    unjudged.computeIfAbsent(sentence, _ -> new ArrayList<>()).add(table.name());
  }

  Verdict verdict() {
    List<String> sentences = new ArrayList<>();
    unjudged.forEach((sentence, tables) -> {
      List<String> names =
          tables.stream()
              .distinct()
              .sorted(Comparator.comparing(TableName::isSystem))
              .map(TableName::dotted)
              .toList();
      sentences.add(sentence.replace("%s", Phrases.list(names, 3)));
    });
    return new Verdict(thresholds.accepted().applyTo(findings), sentences);
  }
}
