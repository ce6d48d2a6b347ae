/** Buckets, which bound a partition's size: by time or by sequence. */
@NullMarked
package dev.keywright.modeler.bucket;

import org.jspecify.annotations.NullMarked;
