package dev.keywright.loader.measure;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.plugin.PluginSizes;
import dev.keywright.loader.scan.RangeReader;
import dev.keywright.loader.scan.SizeScan;
import dev.keywright.loader.scan.Spans;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sizes the tables of one keyspace in turn, each from its best source. After an interrupt it reads
 * nothing more, and gives the remaining tables sizes that are all gap.
 */
final class TableSizer {
  /** Below this a scan takes seconds, and adds the row counts that the plugin cannot give. */
  static final long SCAN_BELOW_BYTES = 128L << 20;

  private final Connection connection;
  private final Replication replication;
  private final MeasureOptions options;
  private final Progress progress;
  private @Nullable PluginSizes plugins;
  private boolean interrupted;

  TableSizer(
      Connection connection, Replication replication, MeasureOptions options, Progress progress) {
    this.connection = connection;
    this.replication = replication;
    this.options = options;
    this.progress = progress;
  }

  boolean interrupted() {
    return interrupted;
  }

  /** The table's sizes, going on from {@code earlier} where there are some. */
  Sizes sizes(Table table, @Nullable Sizes earlier) {
    var scan = new SizeScan(connection, replication, table, options.scan());
    Sizes sizes = earlier;
    try {
      interrupted |= Thread.interrupted();
      if (!interrupted && (earlier == null || earlier.coverage().partial())) {
        sizes =
            earlier == null ? measure(table, scan) : scan.resume(earlier, options.top(), progress);
        interrupted = Thread.interrupted();
        sizes = interrupted ? sizes : Spans.added(connection, table, sizes);
      }
    } catch (InterruptedException _) {
      interrupted = true;
    } catch (ClusterException e) {
      // A dropped or forbidden table must not discard the keyspace's other tables.
      return sizes != null
          ? sizes
          : scan.unread(!options.rowsOnly(), String.valueOf(e.getMessage()));
    }
    return sizes != null ? sizes : scan.unread(!options.rowsOnly(), RangeReader.INTERRUPTED);
  }

  private Sizes measure(Table table, SizeScan scan) throws InterruptedException {
    if (options.source() == SizeSource.PLUGIN) {
      return stored(table)
          .orElseThrow(() ->
              new ClusterException(
                  "The plugin cannot size "
                      + table.name().dotted()
                      + ": every range needs a live replica that has the plugin and the table, and"
                      + " the role a grant to read it. See 'keywright plugin', or use --source scan."));
    }
    if (options.source() == SizeSource.AUTO
        && !options.rowsOnly()
        && options.scan().consistency() == null) {
      Optional<Sizes> large = stored(table).filter(TableSizer::isLarge);
      if (large.isPresent()) {
        return large.get();
      }
    }
    return scan.measure(!options.rowsOnly(), options.top(), progress);
  }

  private Optional<Sizes> stored(Table table) throws InterruptedException {
    if (plugins == null) {
      plugins = PluginSizes.of(connection);
    }
    return plugins.measure(table, options.top(), progress);
  }

  private static boolean isLarge(Sizes sizes) {
    Long bytes = sizes.bytes();
    return bytes != null && bytes >= SCAN_BELOW_BYTES;
  }
}
