/** Sizes, heat and node load, worked out from a workload's volumes. */
@NullMarked
package dev.keywright.modeler.predict;

import org.jspecify.annotations.NullMarked;
