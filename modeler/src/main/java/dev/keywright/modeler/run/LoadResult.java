package dev.keywright.modeler.run;

import dev.keywright.core.measurement.Measurement;
import dev.keywright.modeler.design.Design;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A design, what was predicted of it, and what a cluster made of it.
 *
 * @param replication that the keyspace was given
 * @param forecasts one for each of the design's tables, in order
 * @param measurement the sizes after the history, and the live traffic after that
 * @param live null if none ran
 * @param stopped why the load ended early; null if it did not
 */
public record LoadResult(
    Design design,
    Scale scale,
    int replication,
    List<Forecast> forecasts,
    HistoryResult history,
    Measurement measurement,
    @Nullable LiveResult live,
    @Nullable String stopped) {}
