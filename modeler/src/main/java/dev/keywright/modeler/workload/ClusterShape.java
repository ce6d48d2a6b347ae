package dev.keywright.modeler.workload;

import dev.keywright.core.ring.Partitioner;

/**
 * The cluster that a design is for.
 *
 * @param version Cassandra's major version
 * @param assumed whether the workload left the node count or the replication to the default
 */
public record ClusterShape(
    int nodes, int replication, int version, Partitioner partitioner, boolean assumed) {
  /** Three nodes of Cassandra 5 at replication 3. */
  public static final ClusterShape DEFAULT = new ClusterShape(3, 3, 5, Partitioner.MURMUR3, true);
}
