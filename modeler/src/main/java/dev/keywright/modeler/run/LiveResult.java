package dev.keywright.modeler.run;

import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Live traffic as the client saw it.
 *
 * @param window how long calls were sent
 * @param tables the statements that each table took, by partition, token range and node
 * @param medianLatency for each table that took any, the median of its partitions' mean latencies
 * @param stopped why it ended early; null if it did not
 */
public record LiveResult(
    Duration window,
    List<QueryResult> queries,
    Map<TableName, Traffic> tables,
    Map<TableName, Duration> medianLatency,
    @Nullable String stopped) {}
