package dev.keywright.core.measurement;

import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.List;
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
}
