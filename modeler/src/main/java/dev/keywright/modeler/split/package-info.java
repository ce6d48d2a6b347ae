/** The one rule that picks a bucket width and a salt count. */
@NullMarked
package dev.keywright.modeler.split;

import org.jspecify.annotations.NullMarked;
