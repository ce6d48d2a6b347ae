package dev.keywright.reports.review;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.unit.Counts;
import dev.keywright.modeler.review.Review;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.document.Findings;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Headline;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.output.Redaction;
import dev.keywright.reports.output.Report;
import java.util.ArrayList;
import java.util.List;

/**
 * The result of {@code review}.
 *
 * @param source what was reviewed, such as the names of the files
 * @param findings those of the review, after any have been accepted
 */
public record ReviewReport(Review review, String source, @Override List<Finding> findings)
    implements Report {
  private static final int TABLES_SHOWN = 40;

  @Override
  public Document document() {
    List<Block> blocks = new ArrayList<>(List.of(Headline.of(findings, clean(), scope())));
    if (!findings.isEmpty()) {
      blocks.add(new Findings(findings));
    }
    if (!review.tables().isEmpty()) {
      blocks.add(new Block.Section("Tables", tables()));
    }
    return new Document("Review", source, blocks);
  }

  @Override
  public JsonObject json() {
    return new JsonObject().list("tables", review.tables(), ReviewReport::table);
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
    return review.tables().isEmpty() ? "No tables to review" : "The schema shows no likely fault";
  }

  private String scope() {
    String server =
        review.serverTables() == 0
            ? ""
            : " Passed over " + Counts.of(review.serverTables(), "table") + " of the server's own.";
    return "Read %s.%s Names and types allow only suspicions: --workload FILE checks sizes, heat and queries."
        .formatted(Counts.of(review.tables().size(), "table"), server);
  }

  private Grid tables() {
    return new Grid(
        List.of("Table", "Primary key"),
        review.tables().stream()
            .map(Review.Reviewed::table)
            .map(table -> List.of(Cell.code(table.name().dotted()), Cell.code(table.keyNotation())))
            .toList(),
        TABLES_SHOWN);
  }

  private static JsonObject table(Review.Reviewed reviewed) {
    return JsonObject.table(reviewed.table().name());
  }
}
