/** Sizes partitions from the index files of SSTables, read-only and with no cluster. */
@NullMarked
package dev.keywright.loader.sstable;

import org.jspecify.annotations.NullMarked;
