/** Starts the plugin inside a node and keeps its faults away from Cassandra. */
@NullMarked
package dev.keywright.plugin.node;

import org.jspecify.annotations.NullMarked;
