/** Calls on a node's JMX server, each with a time limit. */
@NullMarked
package dev.keywright.loader.jmx;

import org.jspecify.annotations.NullMarked;
