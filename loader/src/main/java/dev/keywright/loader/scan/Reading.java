package dev.keywright.loader.scan;

import dev.keywright.core.measurement.Coverage;
import java.util.List;

/**
 * The outcome of reading a table.
 *
 * @param sinks one for each worker
 * @param coverage each of its gaps has a token range
 * @param interrupted whether the calling thread was interrupted; its flag has been cleared
 */
public record Reading<S extends PartitionSink>(
    List<S> sinks, Coverage coverage, boolean interrupted, Agreement agreement) {}
