package dev.keywright.reports.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.review.Review;
import dev.keywright.reports.design.TableSection;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.document.Tone;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The result of {@code review}.
 *
 * @param source what was reviewed, such as the names of the files
 * @param findings those of the review, after any have been accepted
 */
public record ReviewReport(Review review, String source, List<Finding> findings) implements Report {
  private static final int TABLES_SHOWN = 40;

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(Headline.of(findings, clean(), scope())));
    if (!findings.isEmpty()) {
      blocks.add(new Findings(findings));
    }
    if (!review.queries().isEmpty()) {
      blocks.add(new Block.Section("Queries", queries()));
    }
    if (!review.tables().isEmpty()) {
      blocks.add(new Block.Section("Tables", tables()));
    }
    review.proposals().forEach(proposal -> blocks.add(proposal(proposal)));
    if (!review.proposals().isEmpty()) {
      blocks.add(
          new Block.Note(
              "For the read and write plans, run `keywright design` on the workload without its `table`, `bucket` and `salt` keys."));
    }
    return new Document("Review", source, blocks);
  }

  @Override
  public JsonObject json() {
    return ReviewJson.of(review);
  }

  @Override
  public Optional<String> cql() {
    List<Table> tables =
        review.proposals().stream().flatMap(next -> next.schema().stream()).toList();
    return Optional.of(tables.isEmpty() ? "-- No table is proposed." : ddl(tables));
  }

  @Override
  public Report redacted(Redaction redaction) {
    return this;
  }

  @Override
  public boolean partial() {
    return review.partial();
  }

  private String clean() {
    if (review.tables().isEmpty()) {
      return "No tables to review";
    }
    return review.queries().isEmpty() ? "The schema shows no likely fault" : "No fault found";
  }

  private String scope() {
    String read = "Read " + Counts.of(review.tables().size(), "table");
    if (review.serverTables() > 0) {
      read += " and passed over " + Counts.format(review.serverTables()) + " of the server's own";
    }
    return review.queries().isEmpty()
        ? read
            + ". Names and types allow only suspicions: `--workload FILE` checks sizes, heat and queries."
        : read
            + ". Figures are estimates from the workload; sizes are uncompressed, on one replica.";
  }

  private Grid queries() {
    return new Grid(
        List.of("Query", "Table", "Key"),
        review.queries().stream()
            .map(query ->
                List.of(
                    Cell.code(query.query()),
                    query.table() == null ? Cell.text("none") : Cell.code(query.table().name()),
                    query.served()
                        ? Cell.text("serves it").in(Tone.GOOD)
                        : Cell.text("see the findings").in(Tone.WARNING)))
            .toList());
  }

  private Grid tables() {
    return new Grid(
            List.of("Table", "Primary key", "Largest", "Hottest"),
            review.tables().stream().map(ReviewReport::row).toList(),
            TABLES_SHOWN)
        .withoutUnknownColumns();
  }

  private static List<Cell> row(Review.Reviewed reviewed) {
    Prediction prediction = reviewed.prediction();
    return List.of(
        Cell.code(reviewed.table().name().dotted()),
        Cell.code(reviewed.table().keyNotation()),
        prediction == null ? Cell.UNKNOWN : largest(prediction),
        prediction == null ? Cell.UNKNOWN : TableSection.rate(prediction.writesPerSecond()));
  }

  private static Cell largest(Prediction prediction) {
    return prediction.largest() == null ? Cell.UNKNOWN : Cell.bytes(prediction.largest().bytes());
  }

  private static Block proposal(Review.Proposed proposal) {
    TableDesign design = proposal.design();
    Prediction prediction = design.prediction();
    List<Block.Fact> facts = new ArrayList<>();
    facts.add(new Block.Fact("Serves", String.join(", ", design.queries())));
    if (!proposal.replaces().isEmpty()) {
      facts.add(
          new Block.Fact(
              "Now read from",
              proposal.replaces().stream()
                  .map(TableName::dotted)
                  .collect(Collectors.joining(", "))));
    }

    facts.add(new Block.Fact("Largest partition", largest(prediction).text()));
    facts.add(
        new Block.Fact("Hottest: writes", TableSection.rate(prediction.writesPerSecond()).text()));
    return new Block.Section(
        "Proposed: " + proposal.schema().getFirst().name().dotted(),
        new Block.Facts(facts),
        new Block.Code("cql", ddl(proposal.schema())),
        TableSection.reasons(design));
  }

  private static String ddl(List<Table> tables) {
    return String.join("\n\n", Ddl.create(tables));
  }
}
