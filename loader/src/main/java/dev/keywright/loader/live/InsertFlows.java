package dev.keywright.loader.live;

import dev.keywright.core.schema.Column;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.generate.EntityRows;
import dev.keywright.loader.generate.Spot;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Volume;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.DiscreteSampler;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;

/** New rows of one entity: every key at its sustained rate, and the largest at its peak. */
final class InsertFlows {
  /** Ordinary keys of a fixed count have no rate, but a hot key needs them to be compared with. */
  private static final double ASSUMED_RATE = 10;

  private final EntityRows rows;
  private final PlanExecutor executor;
  private final DiscreteSampler ranks;
  private final Map<Long, Long> sequences = new HashMap<>();
  private long added;

  InsertFlows(EntityRows rows, PlanExecutor executor, UniformRandomProvider random) {
    this.rows = rows;
    this.executor = executor;
    int keys = (int) Math.min(Integer.MAX_VALUE, rows.keys());
    ranks = RejectionInversionZipfSampler.of(random, keys, rows.skew().exponent());
  }

  List<Flow> flows(double factor) {
    var stats = new CallStats("insert " + rows.entity().name(), false);
    List<Flow> flows = new ArrayList<>();
    double sustained = rows.largestRate() * rows.skew().total();
    Double leadingPeak = rows.leading().peak();
    double hottest = Math.max(rows.largestRate(), leadingPeak == null ? 0 : leadingPeak);
    add(flows, stats, hottest * factor, () -> next(0));
    for (Volume volume : rows.entity().volumes()) {
      Double peak = volume.peak();
      if (peak != null && !volume.equals(rows.leading()) && !volume.per().isEmpty()) {
        add(flows, stats, peak * factor, () -> next(ranks.sample() - 1).onKeyOf(volume, 0));
      }
    }
    double others =
        sustained == 0 && !flows.isEmpty() ? ASSUMED_RATE : sustained - rows.largestRate();
    if (rows.keys() > 1) {
      add(flows, stats, others * factor, () -> next(ordinaryKey()));
    }
    return flows;
  }

  private void add(List<Flow> flows, CallStats stats, double rate, Supplier<Spot> spots) {
    if (rate > 0) {
      flows.add(new Flow(stats, rate, rows.rowBytes(), () -> insert(spots.get())));
    }
  }

  /** Under a skew so steep that the largest key wins draw after draw, the next one stands in. */
  private long ordinaryKey() {
    for (int draw = 0; draw < 100; draw++) {
      int rank = ranks.sample();
      if (rank > 1) {
        return rank - 1L;
      }
    }
    return 1;
  }

  private Spot next(long key) {
    long serial = rows.rows() + added++;
    long index =
        rows.entity().sequence() == null
            ? serial
            : rows.rows(key) - 1 + sequences.merge(key, 1L, Long::sum);
    return new Spot(
        key,
        index,
        serial,
        TimeUnit.MICROSECONDS.convert(Duration.between(Instant.EPOCH, Instant.now())));
  }

  private CompletionStage<?> insert(Spot spot) {
    Map<String, ByteBuffer> values = new HashMap<>();
    for (Column column : rows.entity().columns()) {
      values.put(column.name(), rows.value(Field.own(column.name()), spot));
    }
    return executor.insert(rows.entity().name(), values);
  }
}
