package dev.keywright.modeler.run;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.schema.TableName;
import dev.keywright.modeler.predict.Prediction;
import org.jspecify.annotations.Nullable;

/**
 * What a generated history should make of one table, worked out before any of it is written.
 *
 * @param rows of the entity that the table copies or counts
 * @param bytes of those rows, uncompressed, on one replica; 0 for counters
 * @param largest its largest partition; null where the workload's volumes do not give it
 * @param certainty of {@code largest}: an estimate, or a bound from above
 */
public record Forecast(
    TableName table,
    long rows,
    double bytes,
    Prediction.@Nullable Size largest,
    Certainty certainty) {}
