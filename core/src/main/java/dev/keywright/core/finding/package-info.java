/** Faults, each with its fix, and the limits that define them. */
@NullMarked
package dev.keywright.core.finding;

import org.jspecify.annotations.NullMarked;
