/** Tokens, the ring that they form, and which nodes hold each part of it. */
@NullMarked
package dev.keywright.core.ring;

import org.jspecify.annotations.NullMarked;
