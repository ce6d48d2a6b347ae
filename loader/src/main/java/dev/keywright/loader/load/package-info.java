/** Puts a design under load: creates its tables, writes a history, runs live traffic. */
@NullMarked
package dev.keywright.loader.load;

import org.jspecify.annotations.NullMarked;
