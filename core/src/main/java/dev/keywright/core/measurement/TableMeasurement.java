package dev.keywright.core.measurement;

import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What is known of one table. */
public record TableMeasurement(
    TableName name,
    @Nullable Table schema,
    @Nullable Replication replication,
    @Nullable Sizes sizes,
    @Nullable Traffic traffic,
    @Nullable Tombstones tombstones,
    List<Percentile> percentiles) {

  /** By their largest partitions; a table of unknown size comes last. */
  public static final Comparator<TableMeasurement> LARGEST_FIRST =
      Comparator.comparingLong(table ->
          table.sizes == null || table.sizes.largestPartition() == null
              ? 1
              : -table.sizes.largestPartition().atLeast());

  /** Whether the sizes or the traffic have gaps. */
  public boolean partial() {
    return (sizes != null && sizes.coverage().partial())
        || (traffic != null && traffic.coverage().partial());
  }

  /** This table with other traffic. */
  public TableMeasurement withTraffic(@Nullable Traffic observed) {
    return new TableMeasurement(
        name, schema, replication, sizes, observed, tombstones, percentiles);
  }

  /** This table with each partition's key replaced. A key that changes loses its token. */
  public TableMeasurement withKeys(UnaryOperator<PartitionKey> replace) {
    return new TableMeasurement(
        name,
        schema,
        replication,
        sizes == null ? null : sizes.withKeys(replace),
        traffic == null ? null : traffic.withKeys(replace),
        tombstones == null ? null : tombstones.withKeys(replace),
        percentiles);
  }
}
