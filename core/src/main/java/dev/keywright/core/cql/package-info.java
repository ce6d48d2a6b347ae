/** CQL's types, names and literals. */
@NullMarked
package dev.keywright.core.cql;

import org.jspecify.annotations.NullMarked;
