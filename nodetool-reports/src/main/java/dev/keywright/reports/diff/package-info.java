/** What changed between two measurements, or between two workloads. */
@NullMarked
package dev.keywright.reports.diff;

import org.jspecify.annotations.NullMarked;
