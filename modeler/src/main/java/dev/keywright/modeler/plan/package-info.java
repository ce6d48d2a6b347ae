/**
 * Reads and writes as data: the statements to run, what binds them, and how their results combine.
 */
@NullMarked
package dev.keywright.modeler.plan;

import org.jspecify.annotations.NullMarked;
