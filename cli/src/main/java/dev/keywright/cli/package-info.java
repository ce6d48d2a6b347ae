/** The keywright command: one class for each subcommand, and the one error boundary. */
@NullMarked
package dev.keywright.cli;

import org.jspecify.annotations.NullMarked;
