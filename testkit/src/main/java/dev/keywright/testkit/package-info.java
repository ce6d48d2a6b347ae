/** Gives tests a shared real Cassandra node, and throwaway clusters of their own. */
@NullMarked
package dev.keywright.testkit;

import org.jspecify.annotations.NullMarked;
