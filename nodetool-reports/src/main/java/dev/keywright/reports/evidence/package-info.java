/** Collects what many files say of one cluster, and merges it into one measurement. */
@NullMarked
package dev.keywright.reports.evidence;

import org.jspecify.annotations.NullMarked;
