package dev.keywright.modeler.plan;

import dev.keywright.modeler.workload.Join;

/**
 * Fetches the joined fields of a row. The arguments of {@code read} are the row's values of the
 * join's columns; each of its result columns becomes the field of that name under the join. If one
 * of those values is null, the join is missing.
 *
 * @param required whether finding nothing is the caller's error; otherwise the join is missing
 */
public record Lookup(Join join, ReadPlan read, boolean required) {}
