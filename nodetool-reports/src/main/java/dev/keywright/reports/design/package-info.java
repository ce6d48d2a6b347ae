/** The view of a design: its tables, plans and predictions, as a document, JSON and CQL. */
@NullMarked
package dev.keywright.reports.design;

import org.jspecify.annotations.NullMarked;
