/** Copies a table's rows into a table with another partition key, and verifies the copy. */
@NullMarked
package dev.keywright.loader.copy;

import org.jspecify.annotations.NullMarked;
