package dev.keywright.reports.rekey;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Migration;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.finding.Accepted;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.text.TerminalText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code rekey}. It shows no key's value.
 *
 * @param backfill null unless rows were copied
 * @param findings those of the advice and the copy, after any have been accepted
 */
public record RekeyReport(Advice advice, @Nullable Backfill backfill, List<Finding> findings)
    implements Report {

  /** The report of some advice, and of the copy that followed it, if one did. */
  public static RekeyReport of(Advice advice, @Nullable Backfill backfill, Accepted accepted) {
    List<Finding> findings = new ArrayList<>(advice.findings());
    if (backfill != null) {
      findings.addAll(backfill.findings());
    }
    return new RekeyReport(advice, backfill, accepted.applyTo(findings));
  }

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(Conclusion.of(advice, findings)));
    if (backfill != null) {
      blocks.addFirst(Conclusion.of(backfill));
    }
    if (!findings.isEmpty()) {
      blocks.add(new Findings(findings));
    }

    blocks.add(new Block.Section("Keys tried", keysTried()));
    Migration migration = advice.migration();
    if (migration != null) {
      blocks.add(new Block.Section("New table", newTable(migration)));
      blocks.add(new Block.Section("What changes", new Block.Bullets(migration.breaks())));
      List<String> steps =
          backfill != null && backfill.verified() ? migration.stepsAfterCopy() : migration.steps();
      blocks.add(new Block.Section("Steps to take", new Block.Steps(steps)));
    }
    if (advice.workload() != null && backfill == null) {
      blocks.add(new Block.Section("Starter workload", new Block.Code("yaml", advice.workload())));
    }
    Table table = advice.brief().table();
    return new Document(
        "Rekey " + table.name().dotted(),
        "%s: %s in %s"
            .formatted(
                table.keyNotation(),
                Counts.of(advice.trial().census().rows(), "row"),
                Counts.of(advice.current().outcome().partitions(), "partition")),
        blocks);
  }

  @Override
  public JsonObject json() {
    return RekeyJson.of(advice).optional("copy", backfill, RekeyJson::copy);
  }

  @Override
  public Report redacted(Redaction redaction) {
    return new RekeyReport(advice, backfill, redaction.findings(findings));
  }

  @Override
  public Optional<String> cql() {
    Migration migration = advice.migration();
    return Optional.of(
        migration == null
            ? "-- No new table. " + TerminalText.safe(advice.reason())
            : migration.ddl());
  }

  @Override
  public boolean partial() {
    return advice.trial().coverage().partial() || (backfill != null && backfill.partial());
  }

  private List<Block> keysTried() {
    List<Block> blocks = new ArrayList<>(CandidateGrid.of(advice));
    advice.trial().notes().forEach(note -> blocks.add(new Block.Note(note)));
    advice.trial().coverage().gaps().stream()
        .map(Coverage.Gap::reason)
        .distinct()
        .limit(3)
        .forEach(reason -> blocks.add(new Block.Note("Not read: " + reason)));
    blocks.add(new Block.Note(timeNote() + " " + heatNote()));
    return blocks;
  }

  private String timeNote() {
    return advice
        .brief()
        .time()
        .map(time -> "The time is that of `" + time.column().cql() + "`; `--time` names another.")
        .orElse(
            "No time column was found; if a number holds the time, name it: `--time ts:millis`.");
  }

  private String heatNote() {
    Heat heat = advice.brief().heat();
    return heat == null
        ? "Heat was not judged: add `--traffic 30s` or `--measurement FILE`."
        : "The hottest partition took "
            + Counts.perSecond(heat.writesPerSecond())
            + (heat.partial() ? " writes, but some nodes were not counted." : " writes.");
  }

  private static List<Block> newTable(Migration migration) {
    List<Block> blocks = new ArrayList<>(List.of(new Block.Code("cql", migration.ddl())));
    for (Migration.Formula formula : migration.functions()) {
      TestVector example = formula.testVectors().getFirst();
      blocks.add(
          new Block.Paragraph(
              "`%s` is %s. For example, `%s` gives `%s`."
                  .formatted(
                      formula.column().cql(),
                      formula.specification(),
                      example.input(),
                      example.output())));
    }
    return blocks;
  }
}
