package dev.keywright.modeler.workload;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A named statement and how the application uses it. Null is a figure that was not stated.
 *
 * @param line where the workload file names it
 * @param rate calls each second, over all keys
 * @param peak calls each second on the hottest key
 * @param span the usual width of its time range
 */
public record Query(
    String name,
    int line,
    String text,
    Sql sql,
    @Nullable Double rate,
    @Nullable Double peak,
    @Nullable Duration span,
    Pins pins) {}
