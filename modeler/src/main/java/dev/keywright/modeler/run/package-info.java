/** What loading a design on a cluster showed. */
@NullMarked
package dev.keywright.modeler.run;

import org.jspecify.annotations.NullMarked;
