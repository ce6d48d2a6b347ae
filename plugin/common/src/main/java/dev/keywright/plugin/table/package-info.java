/** The virtual tables of keyspace keywright. */
@NullMarked
package dev.keywright.plugin.table;

import org.jspecify.annotations.NullMarked;
