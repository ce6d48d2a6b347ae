/** The report of a load: predicted beside measured, and the live traffic. */
@NullMarked
package dev.keywright.reports.load;

import org.jspecify.annotations.NullMarked;
