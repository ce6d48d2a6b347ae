/** Reads a whole table over CQL, one token range at a time, and sizes its partitions. */
@NullMarked
package dev.keywright.loader.scan;

import org.jspecify.annotations.NullMarked;
