/** The class that Cassandra loads, and what is particular to Cassandra 5.0. */
@NullMarked
package dev.keywright.plugin;

import org.jspecify.annotations.NullMarked;
