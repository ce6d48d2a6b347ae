/** Live traffic on a fixed schedule, and what the client saw of it. */
@NullMarked
package dev.keywright.loader.live;

import org.jspecify.annotations.NullMarked;
