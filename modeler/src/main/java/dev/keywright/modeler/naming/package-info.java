/** What the names and types in a schema suggest that its columns hold. */
@NullMarked
package dev.keywright.modeler.naming;

import org.jspecify.annotations.NullMarked;
