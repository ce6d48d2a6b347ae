package dev.keywright.reports.review;

import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Schema;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.review.Review;
import dev.keywright.modeler.review.Splitting;
import dev.keywright.reports.design.TableJson;
import dev.keywright.reports.json.JsonObject;

/** The JSON fields of {@code review}. */
final class ReviewJson {
  private ReviewJson() {}

  static JsonObject of(Review review) {
    return new JsonObject()
        .list("tables", review.tables(), ReviewJson::table)
        .list("queries", review.queries(), ReviewJson::query)
        .list("proposals", review.proposals(), ReviewJson::proposal);
  }

  private static JsonObject table(Review.Reviewed reviewed) {
    Splitting split = reviewed.splitting();
    JsonObject bucket =
        split
            .bucketColumn()
            .map(column ->
                new JsonObject().put("column", column.name()).put("width", split.extent()))
            .orElse(null);
    JsonObject salt =
        split.salt() == null
            ? null
            : new JsonObject().put("column", split.salt().name()).put("count", split.salts());
    Prediction.Size largest =
        reviewed.prediction() == null ? null : reviewed.prediction().largest();
    return TableJson.of(reviewed.table())
        .put("bucket", bucket)
        .put("salt", salt)
        .put("queries", reviewed.queries())
        .optional("predictedLargestBytes", largest, size -> Math.round(size.bytes()))
        .optional("source", reviewed.place(), Schema.Place::source)
        .optional("line", reviewed.place(), Schema.Place::line);
  }

  private static JsonObject query(Review.Checked query) {
    return new JsonObject()
        .put("name", query.query())
        .put("table", query.table())
        .put("served", query.served());
  }

  private static JsonObject proposal(Review.Proposed proposal) {
    TableDesign design = proposal.design();
    return TableJson.of(design.layout(), design.queries(), design.prediction())
        .put("name", proposal.schema().getFirst().name().name())
        .put("replaces", proposal.replaces())
        .put("cql", Ddl.create(proposal.schema()));
  }
}
