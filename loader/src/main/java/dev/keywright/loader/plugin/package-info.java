/** Reads the virtual tables of the Keywright plugin. */
@NullMarked
package dev.keywright.loader.plugin;

import org.jspecify.annotations.NullMarked;
