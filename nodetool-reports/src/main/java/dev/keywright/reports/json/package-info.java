/** JSON through Jackson's streaming API, which starts far sooner than data binding. */
@NullMarked
package dev.keywright.reports.json;

import org.jspecify.annotations.NullMarked;
