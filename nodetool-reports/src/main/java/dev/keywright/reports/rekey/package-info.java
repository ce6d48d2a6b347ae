/** The view of a trial of candidate keys, and of the migration that follows from it. */
@NullMarked
package dev.keywright.reports.rekey;

import org.jspecify.annotations.NullMarked;
