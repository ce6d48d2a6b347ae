/** Starts and stops real Apache Cassandra nodes in child JVMs on loopback addresses. */
@NullMarked
package dev.keywright.sandbox;

import org.jspecify.annotations.NullMarked;
