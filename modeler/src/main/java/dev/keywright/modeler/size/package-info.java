/** The bytes that rows and partitions take in an SSTable. */
@NullMarked
package dev.keywright.modeler.size;

import org.jspecify.annotations.NullMarked;
