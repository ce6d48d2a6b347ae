/** A measurement as JSON, and back without loss. */
@NullMarked
package dev.keywright.reports.saved;

import org.jspecify.annotations.NullMarked;
