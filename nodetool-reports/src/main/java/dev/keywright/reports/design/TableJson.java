package dev.keywright.reports.design;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.split.Candidate;
import dev.keywright.modeler.split.Split;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Field;
import dev.keywright.reports.json.JsonObject;
import java.util.List;

/** A table's entry in the JSON of {@code design}, {@code review} and {@code load}. */
public final class TableJson {
  private TableJson() {}

  /** The key alone, for a table of which nothing else is known. */
  public static JsonObject of(Table table) {
    return JsonObject.table(table.name())
        .put("partitionKey", Column.names(table.partitionKey()))
        .list("clustering", table.clustering(), TableJson::clustering)
        .put("bucket", null)
        .put("salt", null)
        .put("queries", List.of())
        .put("predictedLargestBytes", null);
  }

  /** The key, its bucket and salt, its queries and its predictions. */
  public static JsonObject of(Layout layout, List<String> queries, Prediction prediction) {
    return of(layout.table())
        .put("bucket", layout.bucket().map(bucket -> bucket(layout, bucket)))
        .put("salt", layout.salt().map(salt -> salt(layout, salt)))
        .put("queries", queries)
        .optional("predictedLargestBytes", prediction.largest(), size -> Math.round(size.bytes()))
        .put("entity", layout.entity())
        .put("prediction", prediction(prediction));
  }

  /** A designed table, with its reasons, rejected candidates and remedies. */
  public static JsonObject of(TableDesign table) {
    Layout layout = table.layout();
    Split split = table.split();
    return of(layout, table.queries(), table.prediction())
        .list("columns", table.table().columns(), column -> column(layout, column))
        .put("cql", Ddl.createTable(table.table()))
        .list(
            "reasons",
            table.reasons(),
            next -> new JsonObject().put("subject", next.subject()).put("reason", next.text()))
        .optional("splitReason", split, Split::reason)
        .list("rejected", split == null ? List.of() : split.rejected(), TableJson::rejected)
        .list(
            "remedies",
            table.remedies(),
            next ->
                new JsonObject()
                    .put("name", next.name())
                    .put("gain", next.gain())
                    .put("price", next.price()));
  }

  /** A salt directory. */
  public static JsonObject of(SaltDirectory directory) {
    return of(directory.table())
        .put("cql", Ddl.createTable(directory.table()))
        .put(
            "saltDirectory",
            new JsonObject().put("read", directory.read()).put("write", directory.write()));
  }

  static JsonObject clustering(Clustering next) {
    return new JsonObject().put("column", next.column().name()).put("order", next.order().name());
  }

  private static JsonObject bucket(Layout layout, Origin.Bucketed origin) {
    Bucket bucket = origin.bucket();
    return new JsonObject()
        .put("column", layout.column(origin).orElseThrow().name())
        .put("width", bucket.label())
        .put("of", List.of(bucket.source().name()))
        .put("function", bucket.specification())
        .list("testVectors", bucket.testVectors(), TableJson::vector);
  }

  private static JsonObject salt(Layout layout, Origin.Salted salt) {
    var function = new SaltFunction(layout, salt);
    return new JsonObject()
        .put("column", layout.column(salt).orElseThrow().name())
        .put("count", salt.count())
        .put("random", salt.random())
        .list("of", salt.fields(), Field::label)
        .optional("directory", salt.directory(), directory -> directory.table().name().name())
        .put("function", function.specification())
        .list("testVectors", function.testVectors(), TableJson::vector);
  }

  private static JsonObject vector(TestVector vector) {
    return new JsonObject().put("input", vector.input()).put("output", vector.output());
  }

  private static JsonObject column(Layout layout, Column column) {
    Origin origin = layout.origin(column.name());
    return new JsonObject()
        .put("name", column.name())
        .put("type", column.type().cql())
        .put("static", layout.table().statics().contains(column))
        .put("origin", kind(origin))
        .list("of", origin.fields(), Field::label);
  }

  private static String kind(Origin origin) {
    return switch (origin) {
      case Origin.Copied _ -> "copy";
      case Origin.Bucketed _ -> "bucket";
      case Origin.Salted _ -> "salt";
      case Origin.Constant(String text) -> Literals.text(text);
      case Origin.Counted counted -> counted.aggregate().of() == null ? "count" : "sum";
    };
  }

  private static JsonObject prediction(Prediction prediction) {
    Amount most = prediction.holdsUpTo();
    return new JsonObject()
        .put("certainty", Certainty.ESTIMATE)
        .optional("typical", prediction.typical(), TableJson::size)
        .optional("largest", prediction.largest(), TableJson::size)
        .put("bounded", prediction.largest() == null ? null : (Boolean) prediction.bounded())
        .put("windowSeconds", prediction.window())
        .put("writesPerSecond", prediction.writesPerSecond())
        .put("readsPerSecond", prediction.readsPerSecond())
        .put("secondsUntilFull", prediction.untilFull())
        .put("longestPeakSeconds", prediction.longestPeak())
        .put(
            "holdsUpToRowsPerSecond",
            most instanceof Amount.Rate rate ? (Double) rate.perSecond() : null)
        .put(
            "holdsUpToRows",
            most instanceof Amount.Rows rows ? (Long) Math.round(rows.count()) : null);
  }

  private static JsonObject size(Prediction.Size size) {
    return new JsonObject()
        .put("rows", Math.round(size.rows()))
        .put("cells", Math.round(size.cells()))
        .put("bytes", Math.round(size.bytes()));
  }

  private static JsonObject rejected(Split.Rejected rejected) {
    Candidate candidate = rejected.candidate();
    return new JsonObject()
        .optional("bucket", candidate.width(), Width::label)
        .put("salt", candidate.salt())
        .put("largestBytes", candidate.bytes() == 0 ? null : (Long) Math.round(candidate.bytes()))
        .put(
            "writesPerSecond",
            candidate.writesPerSecond() == 0 ? null : (Double) candidate.writesPerSecond())
        .put("partitionsPerRead", candidate.partitionsPerRead())
        .put("reason", rejected.reason());
  }
}
