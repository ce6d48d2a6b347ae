/** Keywright's modeler and plan executor, used from an application. */
@NullMarked
package dev.keywright.example;

import org.jspecify.annotations.NullMarked;
