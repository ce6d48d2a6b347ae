/** Counts a node's requests by table, token range and partition, over windows of time. */
@NullMarked
package dev.keywright.plugin.traffic;

import org.jspecify.annotations.NullMarked;
