/** The faults of existing tables, from their schema alone or against a workload. */
@NullMarked
package dev.keywright.modeler.review;

import org.jspecify.annotations.NullMarked;
