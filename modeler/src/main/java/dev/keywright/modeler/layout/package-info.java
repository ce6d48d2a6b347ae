/** A designed table's columns, and where the value of each comes from. */
@NullMarked
package dev.keywright.modeler.layout;

import org.jspecify.annotations.NullMarked;
