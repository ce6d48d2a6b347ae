package dev.keywright.reports.rekey;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Migration;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The result of {@code rekey}. It shows no key's value.
 *
 * @param findings those of the advice , after any have been accepted
 */
public record RekeyReport(Advice advice, @Override List<Finding> findings) implements Report {

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(headline()));
    if (!findings.isEmpty()) {
      blocks.add(new Findings(findings));
    }

    blocks.add(new Block.Section("Keys tried", keysTried()));
    Migration migration = advice.migration();
    if (migration != null) {
      blocks.add(new Block.Section("New table", newTable(migration)));
      blocks.add(new Block.Section("What changes", new Block.Bullets(migration.breaks())));
      blocks.add(new Block.Section("Migration", new Block.Steps(migration.steps())));
    }
    if (advice.workload() != null) {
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
    return RekeyJson.of(advice);
  }

  @Override
  public Report redacted(Redaction redaction) {
    return new RekeyReport(advice, redaction.findings(findings));
  }

  @Override
  public Optional<String> cql() {
    Migration migration = advice.migration();
    return Optional.of(migration == null ? "-- No new table. " + advice.reason() : migration.ddl());
  }

  @Override
  public boolean partial() {
    return advice.trial().coverage().partial();
  }

  private Headline headline() {
    Advice.Assessed recommended = advice.recommended();
    Migration migration = advice.migration();
    Tone tone = Headline.of(findings, "", "").tone();
    if (recommended == null) {
      String share = Counts.percent(advice.trial().coverage().share());
      return new Headline(
          Tone.WARNING, "No advice: " + share + " of the ring was read", advice.reason());
    } else if (migration == null) {
      boolean fine = tone != Tone.BAD && recommended.key().isCurrent();
      String text =
          advice.trial().census().rows() == 0
              ? "Leave it: the table has no rows"
              : "Leave it: the key is fine";
      return new Headline(tone, fine ? text : "The present key breaks a limit", advice.reason());
    }
    String detail =
        migration.key().equals(recommended.key())
            ? advice.reason()
            : "That is the key you proposed. Keywright's own choice is %s. %s"
                .formatted(
                    recommended.key().isCurrent()
                        ? "to leave the table"
                        : partitionKey(recommended.key()),
                    advice.reason());
    return new Headline(
        tone,
        "With %s the largest partition goes from %s to %s"
            .formatted(
                partitionKey(migration.key()),
                ByteSizes.format(advice.current().outcome().largestBytes()),
                ByteSizes.format(advice.candidate(migration.key()).outcome().largestBytes())),
        detail);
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
      TestVector example = formula.testVectors().get(0);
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

  private static String partitionKey(NewKey key) {
    return "(" + Identifiers.quoteAll(Column.names(key.partitionKey())) + ")";
  }
}
