/** Reaches a cluster over CQL and reads its topology and schema as Keywright's own values. */
@NullMarked
package dev.keywright.loader.connection;

import org.jspecify.annotations.NullMarked;
