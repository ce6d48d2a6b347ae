/** Better keys for a table that already holds rows, and the way to move to one. */
@NullMarked
package dev.keywright.modeler.rekey;

import org.jspecify.annotations.NullMarked;
