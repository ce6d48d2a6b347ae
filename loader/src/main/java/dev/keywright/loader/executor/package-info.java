/** Runs a design's read and write plans on a cluster, for an application or for a load. */
@NullMarked
package dev.keywright.loader.executor;

import org.jspecify.annotations.NullMarked;
