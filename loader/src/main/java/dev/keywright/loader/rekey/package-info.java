/** Tries candidate keys on the real rows of a table, in one pass that only reads. */
@NullMarked
package dev.keywright.loader.rekey;

import org.jspecify.annotations.NullMarked;
