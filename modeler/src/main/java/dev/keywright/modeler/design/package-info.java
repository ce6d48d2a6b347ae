/** From a workload to its tables, with the reason for each choice. */
@NullMarked
package dev.keywright.modeler.design;

import org.jspecify.annotations.NullMarked;
