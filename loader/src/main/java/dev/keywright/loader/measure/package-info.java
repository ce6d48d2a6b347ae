/** Measures a live keyspace with the best source that its cluster offers. */
@NullMarked
package dev.keywright.loader.measure;

import org.jspecify.annotations.NullMarked;
