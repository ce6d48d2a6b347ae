/** The view of a review of existing tables. */
@NullMarked
package dev.keywright.reports.review;

import org.jspecify.annotations.NullMarked;
