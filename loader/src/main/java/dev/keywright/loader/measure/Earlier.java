package dev.keywright.loader.measure;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Keyspace;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Checks that a saved measurement describes the very tables and ring that are to be measured. */
final class Earlier {
  private Earlier() {}

  /**
   * What the measurement holds of the keyspace's tables.
   *
   * @throws InputException if adding to it would give wrong figures
   */
  static Map<TableName, TableMeasurement> tables(
      Measurement saved, Keyspace keyspace, Cluster cluster, Ring ring) {
    if (!Objects.equals(saved.cluster().name(), cluster.name())) {
      throw refusal("it was not taken on cluster '" + cluster.name() + "'");
    }
    Map<TableName, TableMeasurement> found = new TreeMap<>();
    for (Table table : keyspace.tables()) {
      for (TableMeasurement earlier : saved.tables()) {
        if (earlier.name().equals(table.name())) {
          check(earlier, table, ring);
          found.put(table.name(), earlier);
        }
      }
    }
    if (found.isEmpty()) {
      throw refusal("it holds none of the tables that you named");
    }
    return found;
  }

  private static void check(TableMeasurement earlier, Table table, Ring ring) {
    Table schema = earlier.schema();
    if (schema == null
        || !schema.keyNotation().equals(table.keyNotation())
        || !columns(schema).equals(columns(table))) {
      throw refusal("the columns of " + table.name().dotted() + " have changed since");
    }
    Sizes sizes = earlier.sizes();
    if (sizes == null || !sizes.coverage().partial()) {
      return;
    }
    if (sizes.source() != Source.SCAN
        || sizes.coverage().gaps().stream().anyMatch(gap -> gap.range() == null)) {
      throw refusal("it is redacted, or not from a scan");
    }
    if (!sizes.ranges().stream().map(Sizes.OfRange::range).toList().equals(ring.ranges())) {
      throw refusal("the ring has changed since");
    }
    try {
      sizes.largest().forEach(partition -> KeyCodec.of(table).encode(partition.key()));
    } catch (IllegalArgumentException _) {
      throw refusal("it lists a key that " + table.name().dotted() + " cannot have");
    }
  }

  private static Set<String> columns(Table table) {
    return Set.copyOf(
        table.columns().stream().map(column -> column.cql() + " " + column.type().cql()).toList());
  }

  private static InputException refusal(String reason) {
    return new InputException(
        "The saved measurement cannot be resumed: " + reason + ". Measure again without --resume.");
  }
}
