/** How long work tells the user where it is. */
@NullMarked
package dev.keywright.core.progress;

import org.jspecify.annotations.NullMarked;
