package dev.keywright.modeler.plan;

import java.util.List;

/**
 * How a row with a new id is written: the look-ups, then a mutation for each copy. A row that it
 * joins must have been inserted before it.
 */
public record InsertPlan(String entity, List<Lookup> lookups, List<Mutation> mutations) {}
