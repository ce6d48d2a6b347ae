/** Times Keywright's commands and their peers as whole processes, side by side. */
@NullMarked
package dev.keywright.benchmarks;

import org.jspecify.annotations.NullMarked;
