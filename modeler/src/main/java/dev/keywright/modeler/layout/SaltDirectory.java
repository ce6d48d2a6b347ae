package dev.keywright.modeler.layout;

import dev.keywright.core.schema.Table;
import dev.keywright.modeler.workload.Field;
import java.util.List;

/**
 * The table that records the salt count of each hot key. A key that it lacks has one salt, 0.
 *
 * <p>A key's entry is written before the key's first row and does not change, so clients may cache
 * an entry, or its absence.
 *
 * @param key the fields that bind {@code read} and {@code write}, in order
 * @param read CQL that selects the count, an int
 * @param write CQL whose last marker is the count
 */
public record SaltDirectory(Table table, List<Field> key, String read, String write) {}
