package dev.keywright.reports.rekey;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.Migration;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Outcome;
import dev.keywright.modeler.rekey.Trial;
import dev.keywright.reports.json.JsonObject;
import dev.keywright.reports.saved.SavedMeasurement;
import java.util.List;

/** The JSON fields of {@code rekey}. */
final class RekeyJson {
  private RekeyJson() {}

  static JsonObject of(Advice advice) {
    Brief brief = advice.brief();
    Trial trial = advice.trial();
    JsonObject table =
        JsonObject.table(brief.table().name())
            .put("partitions", advice.current().outcome().partitions())
            .put("rows", trial.census().rows())
            .put("bytes", advice.current().outcome().bytes());
    return new JsonObject()
        .put("tables", List.of(table))
        .put("coverage", trial.coverage().share())
        .put("rowCertainty", trial.certainty())
        .put("notes", trial.notes())
        .put("limitBytes", brief.limits().partitionBytes())
        .optional("hottestWritesPerSecond", brief.heat(), Heat::writesPerSecond)
        .list("candidates", advice.candidates(), candidate -> candidate(advice, candidate))
        .put("verdict", verdict(advice))
        .put("reason", advice.reason())
        .optional("migration", advice.migration(), RekeyJson::migration)
        .put("workload", advice.workload());
  }

  static JsonObject copy(Backfill backfill) {
    return JsonObject.table(backfill.target())
        .put("rowsWritten", backfill.rowsWritten())
        .put("verified", backfill.verified())
        .put("sourceRows", backfill.sourceRows())
        .put("targetRows", backfill.targetRows())
        .put("summary", backfill.summary());
  }

  private static String verdict(Advice advice) {
    if (advice.recommended() == null) {
      return "unknown";
    }
    return advice.recommended().key().isCurrent() ? "leave" : "rekey";
  }

  private static JsonObject candidate(Advice advice, Advice.Assessed candidate) {
    NewKey key = candidate.key();
    Outcome outcome = candidate.outcome();
    return new JsonObject()
        .put("partitionKey", Column.names(key.partitionKey()))
        .optional("bucket", key.bucket(), bucket -> bucket(key, bucket))
        .put("salt", key.saltColumn().map(column -> salt(key, column)))
        .put("largestRows", outcome.largestRows())
        .put("largestBytes", outcome.largestBytes())
        .put("recommended", candidate.equals(advice.recommended()))
        .put("current", key.isCurrent())
        .put("proposed", advice.brief().proposed().filter(key::equals).isPresent())
        .put("grownBytes", Math.round(candidate.grownBytes()))
        .put("partitions", outcome.partitions())
        .put("bytes", outcome.bytes())
        .put("medianBytes", outcome.bytesAt(0.5))
        .put("p99Bytes", outcome.bytesAt(0.99))
        .put("imbalance", outcome.imbalance())
        .put("partitionsPerRead", candidate.partitionsPerRead())
        .put("unplacedRows", outcome.unplacedRows())
        .list("histogram", outcome.histogram(), SavedMeasurement::json);
  }

  private static JsonObject bucket(NewKey key, Bucket.ByTime bucket) {
    return new JsonObject()
        .put("column", key.bucketColumn().map(Column::name))
        .put("width", bucket.label())
        .put("source", bucket.source().name());
  }

  private static JsonObject salt(NewKey key, Column column) {
    return new JsonObject()
        .put("column", column.name())
        .put("count", key.salts())
        .put("sources", Column.names(key.saltSources()));
  }

  private static JsonObject migration(Migration migration) {
    return JsonObject.table(migration.table().name())
        .put("cql", migration.ddl())
        .list("functions", migration.functions(), RekeyJson::formula)
        .put("breaks", migration.breaks())
        .put("steps", migration.steps());
  }

  private static JsonObject formula(Migration.Formula formula) {
    return new JsonObject()
        .put("column", formula.column().name())
        .put("specification", formula.specification())
        .list(
            "testVectors",
            formula.testVectors(),
            vector -> new JsonObject().put("input", vector.input()).put("output", vector.output()));
  }
}
