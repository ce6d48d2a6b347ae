package dev.keywright.modeler.workload;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many rows share the same values in some columns. Null is a figure that was not stated.
 *
 * @param per empty for all rows
 * @param keys how many such groups there are
 * @param typical the median group
 * @param peak the busiest group's burst of new rows, each second
 */
public record Volume(
    List<String> per,
    @Nullable Double keys,
    @Nullable Amount typical,
    @Nullable Amount largest,
    @Nullable Double peak) {}
