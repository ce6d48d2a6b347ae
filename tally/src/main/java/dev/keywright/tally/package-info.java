/** Fixed-memory counting of partitions, shared by the plugin and the loader. */
@NullMarked
package dev.keywright.tally;

import org.jspecify.annotations.NullMarked;
