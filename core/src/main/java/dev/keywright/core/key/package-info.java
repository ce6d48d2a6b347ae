/** Partition keys: as literals, as bytes and as Cassandra prints them. */
@NullMarked
package dev.keywright.core.key;

import org.jspecify.annotations.NullMarked;
