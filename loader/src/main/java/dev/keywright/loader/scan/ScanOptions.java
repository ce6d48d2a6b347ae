package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import org.jspecify.annotations.Nullable;

/**
 * How to read a table.
 *
 * @param consistency null to compare the replicas without repairing them; a level above ONE lets
 *     Cassandra repair what it reads
 * @param parallel the most requests in flight; null for four a node, and at most eight
 */
public record ScanOptions(@Nullable ConsistencyLevel consistency, @Nullable Integer parallel) {
  public static final ScanOptions DEFAULT = new ScanOptions(null, null);

  int workers(int nodes) {
    return parallel != null ? parallel : Math.min(8, 4 * nodes);
  }
}
