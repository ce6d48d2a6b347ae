/** Sizes, counts and durations, as users type and read them. */
@NullMarked
package dev.keywright.core.unit;

import org.jspecify.annotations.NullMarked;
