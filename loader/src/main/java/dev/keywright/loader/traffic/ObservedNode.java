package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One node, observed through the first of its probes that works. No method fails: what went wrong
 * is kept in the {@link Outcome}. Used by one thread at a time.
 */
final class ObservedNode implements AutoCloseable {
  private final String address;
  private final Liveness liveness;
  private final List<Probe> probes;

  // A probe that could not be prepared is not tried again: that can take seconds each time.
  private final Map<Probe, String> unusable = new HashMap<>();

  /** Takes the probes with the best first. */
  ObservedNode(Liveness liveness, List<Probe> probes) {
    this.address = liveness.address();
    this.liveness = liveness;
    this.probes = probes;
  }

  /**
   * What a node gave.
   *
   * @param tables empty if it could not be observed
   * @param obstacles a sentence for each source that failed
   */
  record Outcome(String node, Map<TableName, NodeTraffic> tables, List<String> obstacles) {}

  void prepare() throws InterruptedException {
    if (liveness.trouble().isEmpty()) {
      for (Probe probe : probes) {
        if (usable(probe)) {
          return;
        }
      }
    }
  }

  private boolean usable(Probe probe) throws InterruptedException {
    if (!unusable.containsKey(probe)) {
      try {
        probe.prepare();
        return true;
      } catch (ClusterException e) {
        unusable.put(probe, String.valueOf(e.getMessage()));
      }
    }
    return false;
  }

  Counting start(List<Table> tables, Duration planned) throws InterruptedException {
    Optional<String> trouble = liveness.trouble();
    if (trouble.isPresent()) {
      // It may come back with other sources.
      unusable.clear();
      return new Counting(address, null, Set.of(trouble.get()));
    }
    Set<String> obstacles = new LinkedHashSet<>();
    for (Probe probe : probes) {
      try {
        if (usable(probe)) {
          return new Counting(address, probe.start(tables, planned), obstacles);
        }
        obstacles.add(unusable.get(probe));
      } catch (ClusterException e) {
        obstacles.add(String.valueOf(e.getMessage()));
      }
    }
    return new Counting(address, null, obstacles);
  }

  @Override
  public void close() {
    probes.forEach(Probe::close);
  }

  /** One window on one node; without an observation, one that could not be opened. */
  record Counting(String node, Probe.@Nullable Observation observation, Set<String> obstacles) {
    Outcome finish() throws InterruptedException {
      Set<String> all = new LinkedHashSet<>(obstacles);
      Map<TableName, NodeTraffic> tables = Map.of();
      try {
        tables = observation == null ? tables : observation.finish();
      } catch (ClusterException e) {
        all.add(String.valueOf(e.getMessage()));
      }
      return new Outcome(node, tables, List.copyOf(all));
    }

    void abandon() throws InterruptedException {
      try {
        if (observation != null) {
          observation.abandon();
        }
      } catch (ClusterException unreachable) {
        // The node ends the window by itself in time.
      }
    }
  }
}
