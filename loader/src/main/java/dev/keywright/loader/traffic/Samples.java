package dev.keywright.loader.traffic;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.jmx.TableSampler;
import dev.keywright.loader.jmx.TableSampler.Sample;
import dev.keywright.loader.traffic.NodeTraffic.Detail;
import dev.keywright.loader.traffic.NodeTraffic.OfKey;
import dev.keywright.loader.traffic.NodeTraffic.OfRange;
import dev.keywright.loader.traffic.NodeTraffic.Timing;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Turns the output of one table's two samplers on one node into counts with honest errors.
 *
 * <p>A key counts with the samples that it certainly had; the sketch's error lies above that. A
 * busy node drops samples whatever their key, so counts are scaled up by the share that was kept,
 * and their error grows by four standard deviations of that thinning. For ranges, the counts that
 * evicted keys left behind go to the keys that took their places, which spreads them evenly.
 *
 * @param keptShare of the node's samples of all tables
 */
record Samples(List<Sample> writes, List<Sample> reads, long dropped, double keptShare) {
  private static final int DEVIATIONS = 4;
  private static final long WRITES_AT_EDGES = 1000;

  static long total(List<Sample> samples) {
    return samples.stream().mapToLong(Sample::count).sum();
  }

  /** The detail of a table that applied {@code allWrites} writes while it was sampled. */
  Detail detail(Table table, Ring ring, long allWrites) {
    if (2 * (total(writes) + dropped) + WRITES_AT_EDGES < allWrites) {
      throw new ClusterException("Someone else stopped the node's sampler and took its samples.");
    }
    double writesKept =
        dropped == 0 ? 1 : Math.min(1, (double) total(writes) / Math.max(1, allWrites));
    Sketch written = Sketch.of(writes, writesKept);
    Sketch read = Sketch.of(reads, keptShare);
    Set<String> texts = new HashSet<>(written.byKey.keySet());
    texts.addAll(read.byKey.keySet());

    KeyCodec codec = KeyCodec.of(table);
    Map<PartitionKey, OfKey> keys = new HashMap<>();
    Map<Integer, OfRange> ranges = new HashMap<>();
    boolean allPlaced = true;
    for (String text : texts) {
      Optional<ByteBuffer> bytes = codec.fromServerText(text);
      Token token = bytes.map(ring.partitioner()::token).orElse(null);
      keys.put(
          bytes.map(codec::decode).orElseGet(() -> new PartitionKey(List.of(text))),
          new OfKey(token, written.count(text), read.count(text), Count.NONE, Timing.NONE));
      if (token == null) {
        allPlaced = false;
      } else {
        OfRange share = new OfRange(written.weight(text), 0, read.weight(text), 0);
        ranges.merge(ring.indexOf(token), share, OfRange::plus);
      }
    }
    ranges.replaceAll((_, range) ->
        new OfRange(written.scaled(range.writes()), 0, read.scaled(range.replicaReads()), 0));
    OfKey unlisted = new OfKey(null, written.unlisted(), read.unlisted(), Count.NONE, Timing.NONE);
    return new Detail(keys, unlisted, allPlaced ? ranges : null, List.of(), dropped);
  }

  /** One sampler. No key outside it had more than {@code floor} samples. */
  private record Sketch(Map<String, Sample> byKey, long floor, double kept) {
    static Sketch of(List<Sample> samples, double kept) {
      boolean full = samples.size() == TableSampler.CAPACITY;
      return new Sketch(
          samples.stream().collect(Collectors.toMap(Sample::key, sample -> sample, (a, _) -> a)),
          full ? samples.stream().mapToLong(Sample::count).min().orElseThrow() : 0,
          samples.isEmpty() ? 1 : kept);
    }

    Count count(String key) {
      Sample sample = byKey.get(key);
      return sample == null ? unlisted() : thinned(sample.count() - sample.error(), sample.error());
    }

    Count unlisted() {
      return thinned(0, floor);
    }

    long weight(String key) {
      Sample sample = byKey.get(key);
      return sample == null ? 0 : sample.count();
    }

    long scaled(long samples) {
      return Math.round(samples / kept);
    }

    private Count thinned(long certain, long error) {
      double noise = DEVIATIONS * Math.sqrt((certain + error + 1) * (1 - kept));
      return new Count(certain, error + (long) Math.ceil(noise)).times(1 / kept);
    }
  }
}
