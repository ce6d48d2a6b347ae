/** The rules that turn a measurement, from any source, into findings. */
@NullMarked
package dev.keywright.reports.finding;

import org.jspecify.annotations.NullMarked;
