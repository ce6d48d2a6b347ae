/** Observes a cluster's requests through the best source on each node, and merges the nodes. */
@NullMarked
package dev.keywright.loader.traffic;

import org.jspecify.annotations.NullMarked;
