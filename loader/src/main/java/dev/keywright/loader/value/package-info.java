/** Serialized CQL values: their order, their parts and their numbers. */
@NullMarked
package dev.keywright.loader.value;

import org.jspecify.annotations.NullMarked;
