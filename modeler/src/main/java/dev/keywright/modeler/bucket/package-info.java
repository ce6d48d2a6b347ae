/** Buckets, which bound a partition's size: by time, by sequence or by hash. */
@NullMarked
package dev.keywright.modeler.bucket;

import org.jspecify.annotations.NullMarked;
