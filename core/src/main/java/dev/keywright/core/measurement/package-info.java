/** What is known of a cluster's partitions, whatever the source. Null means unknown, never zero. */
@NullMarked
package dev.keywright.core.measurement;

import org.jspecify.annotations.NullMarked;
