/** Recognises nodetool output, logs, schema dumps and saved measurements by their content. */
@NullMarked
package dev.keywright.reports.input;

import org.jspecify.annotations.NullMarked;
