/** Tables as Cassandra defines them, and their DDL. */
@NullMarked
package dev.keywright.core.schema;

import org.jspecify.annotations.NullMarked;
