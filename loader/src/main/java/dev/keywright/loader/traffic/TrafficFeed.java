package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Catalog;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.connection.Keyspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cluster's traffic, one window after another. It follows tables as they come and go. */
public final class TrafficFeed implements AutoCloseable {
  // Reading every keyspace's schema is too much work for each window.
  private static final Duration LISTING_LIFE = Duration.ofSeconds(30);

  private final Connection connection;
  private final @Nullable String target;
  private final TrafficObserver observer;

  private List<Keyspace> listing = List.of();
  private Instant listedAt = Instant.EPOCH;

  private TrafficFeed(Connection connection, @Nullable String target, JmxSettings jmx) {
    this.connection = connection;
    this.target = target;
    this.observer = TrafficObserver.connect(connection, jmx);
  }

  /**
   * Follows a {@code KEYSPACE} or {@code KEYSPACE.TABLE} as the user typed it; with none, every
   * table but the server's own.
   */
  public static TrafficFeed of(Connection connection, @Nullable String target, JmxSettings jmx)
      throws InterruptedException {
    if (target != null) {
      connection.catalog().resolve(target);
    }
    return new TrafficFeed(connection, target, jmx);
  }

  /** Counts for {@code length}. A window that fails because a table went is counted again. */
  public Measurement next(Duration length, int top) throws InterruptedException {
    if (target != null || listing.isEmpty() || Instant.now().isAfter(listedAt.plus(LISTING_LIFE))) {
      relist();
    }
    try {
      return count(length, top);
    } catch (ClusterException e) {
      if (!relist()) {
        throw e;
      }
      return count(length, top);
    }
  }

  private Measurement count(Duration length, int top) throws InterruptedException {
    Map<Table, Replication> tables = new LinkedHashMap<>();
    for (Keyspace keyspace : listing) {
      keyspace.tables().forEach(table -> tables.put(table, keyspace.replication()));
    }
    Map<TableName, Traffic> traffic;
    try (TrafficWindow window = observer.open(tables, length)) {
      Thread.sleep(length.toMillis());
      traffic = window.finish(top);
    }
    List<TableMeasurement> measured = new ArrayList<>();
    tables.forEach((table, replication) ->
        measured.add(
            new TableMeasurement(
                table.name(),
                table,
                replication,
                null,
                traffic.get(table.name()),
                null,
                List.of())));
    return new Measurement(Instant.now(), connection.cluster(), measured, List.of());
  }

  /** Reads the schema again, and tells whether it has changed. A lost node leaves it as it was. */
  private boolean relist() throws InterruptedException {
    List<Keyspace> before = listing;
    try {
      listing = target == null ? userKeyspaces() : List.of(connection.catalog().resolve(target));
    } catch (InputException _) {
      throw Catalog.dropped(String.valueOf(target));
    } catch (ClusterException e) {
      if (listing.isEmpty()) {
        throw e;
      }
    }
    listedAt = Instant.now();
    return !listing.equals(before);
  }

  private List<Keyspace> userKeyspaces() throws InterruptedException {
    List<Keyspace> keyspaces = new ArrayList<>();
    for (String name : connection.catalog().keyspaceNames()) {
      if (!new TableName(name, "").isSystem()) {
        connection.catalog().keyspace(name).ifPresent(keyspaces::add);
      }
    }
    return keyspaces;
  }

  @Override
  public void close() {
    observer.close();
  }
}
