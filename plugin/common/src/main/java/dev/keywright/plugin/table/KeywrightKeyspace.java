package dev.keywright.plugin.table;

import dev.keywright.plugin.size.SizeJobs;
import dev.keywright.plugin.traffic.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.apache.cassandra.db.marshal.Int32Type;
import org.apache.cassandra.db.marshal.LongType;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.db.virtual.SimpleDataSet;
import org.apache.cassandra.db.virtual.VirtualKeyspace;
import org.apache.cassandra.db.virtual.VirtualKeyspaceRegistry;
import org.apache.cassandra.db.virtual.VirtualTable;

/** Registers the virtual keyspace, which Cassandra guards with the same grants as any other. */
public final class KeywrightKeyspace {
  /** Rises when the tables change in a way that an older client would misread. */
  private static final int FORMAT_VERSION = 1;

  private KeywrightKeyspace() {}

  /** Registers every table. */
  public static void register(Windows windows, SizeJobs jobs, LongSupplier faults) {
    List<VirtualTable> tables = new ArrayList<>(new TrafficTables(windows).all());
    tables.addAll(new SizeTables(jobs).all());
    tables.add(status("on", faults));
    register(tables);
  }

  /** Registers only the table that says why the plugin is off. */
  public static void registerOff(String reason) {
    register(List.of(status("off: " + reason, () -> 0)));
  }

  private static void register(List<VirtualTable> tables) {
    VirtualKeyspaceRegistry.instance.register(new VirtualKeyspace(Definition.KEYSPACE, tables));
  }

  private static VirtualTable status(String state, LongSupplier faults) {
    Consumer<SimpleDataSet> only =
        rows ->
            rows.row(state)
                .column("format_version", FORMAT_VERSION)
                .column("faults", faults.getAsLong());
    return new Definition("status", "whether the plugin is on, and how often counting has failed")
        .key(UTF8Type.instance, "state")
        .columns(Int32Type.instance, "format_version")
        .columns(LongType.instance, "faults")
        .rows((key, rows) -> only.accept(rows), only);
  }
}
