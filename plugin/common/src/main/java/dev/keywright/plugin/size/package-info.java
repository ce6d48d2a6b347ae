/** Sizes a node's partitions from its SSTable indexes and memtables. */
@NullMarked
package dev.keywright.plugin.size;

import org.jspecify.annotations.NullMarked;
