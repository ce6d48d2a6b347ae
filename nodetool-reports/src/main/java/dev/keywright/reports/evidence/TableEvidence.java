package dev.keywright.reports.evidence;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Percentile;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.unit.Counts;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the inputs say of one table. */
public final class TableEvidence {
  /** How many keys each list of a table keeps. */
  static final int KEYS = 100;

  private static final int MAX_SAMPLES = 100_000;

  final ByNode<NodeStats> stats = new ByNode<>(NodeStats::later);
  final ByNode<List<Percentile>> histograms = new ByNode<>((_, second) -> second);
  final TopKeys<PrintedKey> large = new TopKeys<>(KEYS);
  final TopKeys<PrintedKey> deleted = new TopKeys<>(KEYS);
  final Set<Sample> samples = new LinkedHashSet<>();
  final Set<String> samplers = new HashSet<>();
  final Set<Source> sizeSources = new TreeSet<>();
  final Set<Source> tombstoneSources = new TreeSet<>();
  long largestSeen;
  long mostTombstonesRead;
  long sizeWarnings;
  long tombstoneWarnings;

  TableEvidence() {}

  /** A node's tablestats. */
  public void stats(Reporter node, NodeStats figures) {
    stats.add(node, figures);
  }

  /** A node's tablehistograms. Its lines name no node yet, so that copies are equal. */
  public void histogram(Reporter node, List<Percentile> lines) {
    histograms.add(node, lines);
  }

  /** A partition of at least this size. ScyllaDB's logs may leave out the key. */
  public void partition(Source source, @Nullable PrintedKey key, long bytes, @Nullable Long rows) {
    sizeSources.add(source);
    largestSeen = Math.max(largestSeen, bytes);
    if (key != null) {
      large.see(key, new TopKeys.Amount(bytes, rows));
    }
  }

  /** A partition that holds at least this many tombstones. */
  public void tombstonesHeld(Source source, PrintedKey key, long tombstones) {
    tombstoneSources.add(source);
    deleted.see(key, new TopKeys.Amount(tombstones, null));
  }

  /** A read that met this many tombstones, in one partition if the key is given. */
  public void tombstonesRead(Source source, @Nullable PrintedKey key, long tombstones) {
    tombstoneSources.add(source);
    mostTombstonesRead = Math.max(mostTombstonesRead, tombstones);
    if (key != null) {
      tombstonesHeld(source, key, tombstones);
    }
  }

  /** Counts a log's warning of a large partition. */
  public void countSizeWarning() {
    sizeWarnings++;
  }

  /** Counts a log's warning of tombstones. */
  public void countTombstoneWarning() {
    tombstoneWarnings++;
  }

  /** A sampled key. */
  public void sample(Reporter node, Sample sample) {
    samplers.add(node.name());
    if (samples.add(sample) && samples.size() > MAX_SAMPLES) {
      throw new InputException(
          "one table has more than "
              + Counts.of(MAX_SAMPLES, "toppartitions line")
              + "; give fewer samples");
    }
  }
}
