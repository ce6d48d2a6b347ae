package dev.keywright.plugin.traffic;

import dev.keywright.tally.RangeIndex;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.schema.SchemaConstants;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.schema.TableMetadata;
import org.apache.cassandra.service.StorageService;

/** What the node knows at this moment about its ring and its tables. */
public final class LocalState {
  private LocalState() {}

  /** The ranges between all nodes' tokens; the whole ring while no token is known. */
  public static RangeIndex ring() {
    long[] tokens =
        StorageService.instance.getTokenToEndpointMap().keySet().stream()
            .mapToLong(Long::parseLong)
            .toArray();
    return tokens.length > 0 ? new RangeIndex(tokens) : new RangeIndex(Long.MIN_VALUE);
  }

  /** Whether a table holds users' rows: not Cassandra's own, an index or a virtual table. */
  static boolean isUserTable(TableMetadata table) {
    // The full test lowers the name's case, which is too slow for every request.
    boolean system =
        table.keyspace.startsWith("system") && SchemaConstants.isSystemKeyspace(table.keyspace);
    return !system && !table.isIndex() && !table.isVirtual();
  }

  static Optional<TableMetadata> userTable(TableId id) {
    return Optional.ofNullable(ColumnFamilyStore.getIfExists(id))
        .map(ColumnFamilyStore::metadata)
        .filter(LocalState::isUserTable);
  }

  /** The local read count of each user table, as {@code nodetool tablestats} gives it. */
  public static Map<TableId, Long> readCounts() {
    Map<TableId, Long> counts = new HashMap<>();
    for (ColumnFamilyStore store : ColumnFamilyStore.all()) {
      if (isUserTable(store.metadata())) {
        counts.put(store.metadata().id, store.metric.readLatency.latency.getCount());
      }
    }
    return counts;
  }
}
