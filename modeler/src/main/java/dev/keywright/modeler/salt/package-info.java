/** Salt, which spreads one key's heat over several partitions. */
@NullMarked
package dev.keywright.modeler.salt;

import org.jspecify.annotations.NullMarked;
