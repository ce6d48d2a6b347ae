/** The failures that a user can act on. Any other exception is a bug in Keywright. */
@NullMarked
package dev.keywright.core.failure;

import org.jspecify.annotations.NullMarked;
