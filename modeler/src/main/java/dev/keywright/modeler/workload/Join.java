package dev.keywright.modeler.workload;

import java.util.List;

/**
 * A reference to one row of another entity.
 *
 * @param on the referring columns, in the order of that entity's id
 */
public record Join(String entity, List<String> on) {}
