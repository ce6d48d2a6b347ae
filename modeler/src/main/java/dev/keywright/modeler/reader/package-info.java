/** Reads a workload file, and words each fault in it with its line, cause and fix. */
@NullMarked
package dev.keywright.modeler.reader;

import org.jspecify.annotations.NullMarked;
