/** Seeded rows with a workload's skew, in simulated time. */
@NullMarked
package dev.keywright.loader.generate;

import org.jspecify.annotations.NullMarked;
