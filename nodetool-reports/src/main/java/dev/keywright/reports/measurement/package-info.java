/** How a measurement is shown. */
@NullMarked
package dev.keywright.reports.measurement;

import org.jspecify.annotations.NullMarked;
