/** Reads CQL types and schemas from text, with no cluster. */
@NullMarked
package dev.keywright.core.parser;

import org.jspecify.annotations.NullMarked;
