package dev.keywright.modeler.predict;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.Reach;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Predicts the size and heat of any table that holds an entity's rows, designed or not. */
public final class Predictor {
  /** The windows that time-window compaction is set up to keep. */
  public static final int COMPACTION_WINDOWS = 30;

  private final Workload workload;
  private final @Nullable History history;

  /** Predicts partitions at their fullest. */
  public Predictor(Workload workload) {
    this(workload, null);
  }

  /** Predicts partitions after a history has been loaded, if one is given. */
  public Predictor(Workload workload, @Nullable History history) {
    this.workload = workload;
    this.history = history;
  }

  /** The volume of the table's natural key. */
  public KeyVolume volume(Layout layout) {
    return Volumes.of(workload, layout);
  }

  /**
   * What the largest key asks of the table before any split, when these queries read it; empty if
   * nothing is known.
   */
  public Optional<Demand> demand(Layout layout, List<Query> readers) {
    Entity entity = workload.entity(layout.entity());
    KeyVolume volume = volume(layout);
    Double known = new HottestKey(workload, layout).writes();
    double writes = known == null ? 0 : known;
    Amount largest = volume.largest();
    if (largest == null || layout.table().hasCounters()) {
      return known == null ? Optional.empty() : Optional.of(Demand.bounded(0, writes));
    }
    double rowBytes = rowBytes(layout);
    if (largest instanceof Amount.Rate rate && entity.time() != null) {
      return Optional.of(
          Demand.growing(
              rate.perSecond() * rowBytes,
              entity.retention(),
              entity.time().format(),
              writes,
              reaches(layout, readers)));
    }
    return Optional.of(Demand.bounded(largest.rowsIn(lifetime(entity)) * rowBytes, writes));
  }

  /** The mean bytes of one of the table's rows. */
  public double rowBytes(Layout layout) {
    return model(layout).meanRow(sizes(layout));
  }

  /** The table's figures, when these queries read it. */
  public Prediction predict(Layout layout, List<Query> readers) {
    Entity entity = workload.entity(layout.entity());
    KeyVolume volume = volume(layout);
    SizeModel model = model(layout);
    Function<Column, MeanSize> sizes = sizes(layout);
    double row = model.meanRow(sizes);
    double overhead = model.meanOverhead(sizes);
    double cells = model.meanCells(sizes);
    Function<Double, Prediction.Size> size =
        rows -> new Prediction.Size(rows, rows * cells, overhead + rows * row);
    int salts = layout.salts();
    var hottest = new HottestKey(workload, layout);
    Double writes = hottest.writes();
    Double heat = writes == null ? null : (Double) (writes / salts);
    Double reads = hottest.reads(readers);
    if (layout.table().clustering().isEmpty()) {
      return new Prediction(
          row, size.apply(1.0), size.apply(1.0), true, null, heat, reads, null, null, null);
    }
    Duration window = window(layout, entity);
    boolean grows = volume.largest() instanceof Amount.Rate;
    boolean bounded = !grows || layout.bucket().isPresent() || entity.retention() != null;
    double fullRows = Math.max(1, workload.limits().partitionBytes() / row) * salts;
    Duration untilFull = null;
    Duration longestPeak = null;
    Amount holdsUpTo = volume.largest() == null ? null : new Amount.Rows(fullRows);
    if (volume.largest() instanceof Amount.Rate rate) {
      holdsUpTo = new Amount.Rate(fullRows / Math.max(1, window.toSeconds()));
      if (!bounded || rate.rowsIn(window) > fullRows) {
        untilFull = Duration.ofSeconds((long) Math.min(1e15, fullRows / rate.perSecond()));
      } else {
        double surplus = Objects.requireNonNull(volume.writesPerSecond()) - rate.perSecond();
        double seconds = (fullRows - rate.rowsIn(window)) / surplus;
        longestPeak = seconds < window.toSeconds() ? Duration.ofSeconds((long) seconds) : null;
      }
    }
    boolean bySequence = sequenceLength(layout) < Double.POSITIVE_INFINITY;
    return new Prediction(
        row,
        rows(layout, volume.typical(), window, typicalSalts(layout, volume)).map(size).orElse(null),
        rows(layout, volume.largest(), window, salts).map(size).orElse(null),
        bounded,
        grows && !bySequence ? window : null,
        heat,
        reads,
        bySequence ? null : untilFull,
        bySequence ? null : holdsUpTo,
        bySequence ? null : longestPeak);
  }

  /** The table's columns whose size rests on an assumption, as none is stated. */
  public List<Column> assumedSizes(Layout layout) {
    Function<Column, MeanSize> sizes = sizes(layout);
    return layout.table().columns().stream()
        .filter(column -> sizes.apply(column).assumes(column.type()))
        .toList();
  }

  /** How long an entity's rows are kept, or are planned for. */
  public static Duration lifetime(Entity entity) {
    return entity.retention() == null ? SplitRule.HORIZON : entity.retention();
  }

  static int typicalSalts(Layout layout, KeyVolume volume) {
    return layout.salt().map(salt -> salt.countFor(volume.typicalShare().orElse(1.0))).orElse(1);
  }

  static double sequenceLength(Layout layout) {
    return layout.bucket().map(Origin.Bucketed::bucket).orElse(null) instanceof Bucket.BySequence by
        ? by.length()
        : Double.POSITIVE_INFINITY;
  }

  private List<Reach> reaches(Layout layout, List<Query> readers) {
    List<Reach> reaches = new ArrayList<>();
    for (Query reader : readers) {
      if (reader.sql() instanceof Sql.Select select) {
        reaches.addAll(Reaches.of(workload, layout, select, reader.span()));
      }
    }
    return reaches;
  }

  /** The time over which one partition gathers rows that are live together. */
  private Duration window(Layout layout, Entity entity) {
    Duration kept = kept(entity);
    return layout
        .width()
        .map(width ->
            history == null
                ? shorter(kept, width.longest())
                : new History(history.end(), kept).longestIn(width))
        .orElse(kept);
  }

  private Duration kept(Entity entity) {
    if (history == null) {
      return lifetime(entity);
    }
    return entity.retention() == null
        ? history.length()
        : shorter(history.length(), entity.retention());
  }

  private static Optional<Double> rows(
      Layout layout, @Nullable Amount amount, Duration window, int salts) {
    return Optional.ofNullable(amount)
        .map(all -> Math.max(1, Math.min(all.rowsIn(window), sequenceLength(layout)) / salts));
  }

  private SizeModel model(Layout layout) {
    Table table = layout.table();
    Duration span = kept(workload.entity(layout.entity()));
    if (history == null && table.options().getOrDefault("compaction", "").contains("TimeWindow")) {
      span = span.dividedBy(COMPACTION_WINDOWS);
    }
    Writes writes = Writes.over(span, table, workload.cluster().replication());
    return new SizeModel(table, history == null ? writes : writes.asBackfill());
  }

  private Function<Column, MeanSize> sizes(Layout layout) {
    Entity entity = workload.entity(layout.entity());
    return column ->
        switch (layout.origin(column.name())) {
          case Origin.Copied(var field) -> workload.owner(entity, field).size(field.column());
          case Origin.Constant(String text) -> new MeanSize((double) text.length(), null);
          case Origin.Bucketed _, Origin.Salted _, Origin.Counted _ -> MeanSize.UNSTATED;
        };
  }

  private static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}
