package dev.keywright.plugin.traffic;

import dev.keywright.tally.RangeIndex;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.partitions.PartitionUpdate;
import org.apache.cassandra.exceptions.InvalidRequestException;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.schema.TableMetadata;

/**
 * The node's windows by name: two that it keeps itself, and those that observers start. Requests
 * see only an array of the running ones, and take no lock here.
 */
public final class Windows {
  private static final String THIS_MINUTE = "this_minute";
  private static final String LAST_MINUTE = "last_minute";

  /** The names of the windows that the node keeps without being asked. */
  public static final Set<String> STANDING = Set.of(THIS_MINUTE, LAST_MINUTE);

  private static final int MOST_OBSERVERS = 8;
  private static final int LISTED_FOR_PEOPLE = 10;
  private static final int LISTED_FOR_OBSERVERS = 500;
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Duration LONGEST = Duration.ofDays(1);
  private static final Duration KEPT_AFTER_END = Duration.ofMinutes(10);

  private final Supplier<RangeIndex> ring;
  private final Supplier<Map<TableId, Long>> readCounts;
  private final Map<String, Window> windows = new LinkedHashMap<>();
  private final Map<Window, Duration> limits = new HashMap<>();
  private volatile Window[] running = {};

  /** Starts counting, for a node whose ring and own read counts are as in {@link LocalState}. */
  public Windows(Supplier<RangeIndex> ring, Supplier<Map<TableId, Long>> readCounts) {
    this.ring = ring;
    this.readCounts = readCounts;
    windows.put(THIS_MINUTE, new Window(ring.get(), readCounts, Duration.ZERO, LISTED_FOR_PEOPLE));
    publish();
  }

  /** Counts an update that this node has applied. */
  public void countWrite(PartitionUpdate update) {
    TableMetadata table = update.metadata();
    if (LocalState.isUserTable(table)) {
      add(table, event(table, update.partitionKey()).write(update.dataSize()));
    }
  }

  /** Counts a read that this node has answered as a replica. */
  public void countReplicaRead(TableId id, DecoratedKey key) {
    // A read of a secondary index comes with its base table's id, but with another kind of token.
    if (key.getToken().getTokenValue() instanceof Long) {
      LocalState.userTable(id).ifPresent(table -> add(table, event(table, key).replicaRead()));
    }
  }

  /** Marks the running windows as incomplete. */
  public void countFault() {
    for (Window window : running) {
      window.countFault();
    }
  }

  static KeyCount event(TableMetadata table, DecoratedKey key) {
    return new KeyCount(table.id, (Long) key.getToken().getTokenValue(), key.getKey());
  }

  void add(TableMetadata table, KeyCount event) {
    for (Window window : running) {
      window.add(table, event);
    }
  }

  /**
   * Starts a window, or returns the one that has this name already. Unless it is stopped, it ends a
   * minute after twice the planned time, so that an observer who vanished costs nothing for long.
   */
  public synchronized Window start(String name, Duration planned) {
    requireOwnName(name);
    if (planned.isNegative() || planned.compareTo(LONGEST) > 0) {
      throw new InvalidRequestException("seconds must be from 0 to " + LONGEST.toSeconds());
    }
    Window window = windows.get(name);
    if (window == null) {
      makeRoom();
      window = new Window(ring.get(), readCounts, Window.frameFor(planned), LISTED_FOR_OBSERVERS);
      windows.put(name, window);
      limits.put(window, planned.multipliedBy(2).plus(MINUTE));
      publish();
    }
    return window;
  }

  /** Stops a window, which stays readable for a while. */
  public synchronized Optional<Window> stop(String name) {
    requireOwnName(name);
    Optional<Window> window = named(name);
    window.filter(Window::running).ifPresent(this::stop);
    return window;
  }

  public synchronized Optional<Window> named(String name) {
    return Optional.ofNullable(windows.get(name));
  }

  /** Turns the minute, and ends and forgets observers' windows when their time has come. */
  public synchronized void tick() {
    Window minute = named(THIS_MINUTE).orElseThrow();
    if (minute.length().compareTo(MINUTE) >= 0) {
      windows.put(
          THIS_MINUTE, new Window(ring.get(), readCounts, Duration.ZERO, LISTED_FOR_PEOPLE));
      windows.put(LAST_MINUTE, minute);
      stop(minute);
    }
    Map.copyOf(limits)
        .forEach((window, limit) -> {
          if (window.running() && window.length().compareTo(limit) > 0) {
            stop(window);
          } else if (window.stoppedFor().compareTo(KEPT_AFTER_END) > 0) {
            forget(window);
          }
        });
  }

  private void stop(Window window) {
    window.stop();
    publish();
  }

  private void forget(Window window) {
    windows.values().remove(window);
    limits.remove(window);
  }

  private void makeRoom() {
    if (limits.size() == MOST_OBSERVERS) {
      forget(
          limits.keySet().stream()
              .filter(window -> !window.running())
              .max(Comparator.comparing(Window::stoppedFor))
              .orElseThrow(() ->
                  new InvalidRequestException(
                      MOST_OBSERVERS + " windows are running already; stop one first")));
    }
  }

  private void publish() {
    running = windows.values().stream().filter(Window::running).toArray(Window[]::new);
  }

  private static void requireOwnName(String name) {
    if (STANDING.contains(name)) {
      throw new InvalidRequestException(name + " is the node's own window; choose another name");
    }
  }
}
