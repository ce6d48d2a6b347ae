/** A command's result, its formats, and where it is written. */
@NullMarked
package dev.keywright.reports.output;

import org.jspecify.annotations.NullMarked;
