package dev.keywright.modeler.predict;

import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.Width;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import dev.keywright.modeler.split.Demand;
import dev.keywright.modeler.split.SplitRule;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Predicts the size and heat of any table that holds an entity's rows, designed or not. */
public final class Predictor {
  /** The windows that time-window compaction is set up to keep. */
  public static final int COMPACTION_WINDOWS = 30;

  private final Workload workload;
  private final @Nullable History history;
  private final Map<String, List<Query>> peakedChanges;

  /** Predicts partitions at their fullest. */
  public Predictor(Workload workload) {
    this(workload, null);
  }

  /** Predicts partitions after a history has been loaded, if one is given. */
  public Predictor(Workload workload, @Nullable History history) {
    this.workload = workload;
    this.history = history;
    peakedChanges =
        workload.queries().stream()
            .filter(query -> !(query.sql() instanceof Sql.Select))
            .filter(query -> query.peak() != null || query.rate() != null)
            .collect(Collectors.groupingBy(query -> query.sql().entity()));
  }

  /** The volume of the table's natural key: its partition key without bucket and salt. */
  public KeyVolume volume(Layout layout) {
    return Volumes.of(
        workload, workload.entity(layout.entity()), layout.copied(layout.table().partitionKey()));
  }

  /** What the largest key asks of the table before any split; empty if nothing is known. */
  public Optional<Demand> demand(Layout layout, @Nullable Duration span) {
    Entity entity = workload.entity(layout.entity());
    KeyVolume volume = volume(layout);
    Double known = writes(layout, volume);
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
              span));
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
    int salts = layout.salt().map(Origin.Salted::count).orElse(1);
    Double writes = writes(layout, volume);
    Double heat = writes == null ? null : (Double) (writes / salts);
    Double reads = reads(layout, volume, readers);
    if (layout.table().clustering().isEmpty()) {
      return new Prediction(
          row, size.apply(1.0), size.apply(1.0), true, null, heat, reads, null, null);
    }
    Duration window = window(layout, entity);
    boolean grows = volume.largest() instanceof Amount.Rate;
    boolean bounded = !grows || layout.bucket().isPresent() || entity.retention() != null;
    double fullRows = Math.max(1, workload.limits().partitionBytes() / row) * salts;
    Duration untilFull = null;
    Amount holdsUpTo = volume.largest() == null ? null : new Amount.Rows(fullRows);
    if (volume.largest() instanceof Amount.Rate rate) {
      holdsUpTo = new Amount.Rate(fullRows / Math.max(1, window.toSeconds()));
      if (!bounded || rate.rowsIn(window) > fullRows) {
        untilFull = Duration.ofSeconds((long) Math.min(1e15, fullRows / rate.perSecond()));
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
        bySequence ? null : holdsUpTo);
  }

  /** The table's columns whose size rests on an assumption, as none is stated. */
  public List<Column> assumedSizes(Layout layout) {
    Function<Column, MeanSize> sizes = sizes(layout);
    return layout.table().columns().stream()
        .filter(column -> sizes.apply(column).assumes(column.type()))
        .toList();
  }

  /** The changes of the table that have a rate but no peak, which its heat leaves out. */
  public List<Query> uncountedChanges(Layout layout) {
    KeyVolume volume = volume(layout);
    return peakedChanges.getOrDefault(layout.entity(), List.of()).stream()
        .filter(change -> peak(change, volume) == null && reaches(change.sql(), layout))
        .toList();
  }

  /** Whether this is an update of the table's key, and so a delete and an insert. */
  public static boolean moves(Sql change, Layout layout) {
    List<Field> key = layout.copied(layout.table().primaryKey());
    return change instanceof Sql.Update update
        && update.set().stream().anyMatch(next -> key.contains(Field.own(next.column())));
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

  static Optional<Width> width(Layout layout) {
    return layout.bucket().map(Origin.Bucketed::bucket).orElse(null) instanceof Bucket.ByTime by
        ? Optional.of(by.width())
        : Optional.empty();
  }

  /** The time over which one partition gathers rows that are live together. */
  private Duration window(Layout layout, Entity entity) {
    Duration kept = kept(entity);
    return width(layout)
        .map(
            width ->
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

  /** New rows, and the updates and deletes that reach this table, on the hottest natural key. */
  private @Nullable Double writes(Layout layout, KeyVolume volume) {
    Double sum = volume.writesPerSecond();
    for (Query change : peakedChanges.getOrDefault(layout.entity(), List.of())) {
      Double peak = peak(change, volume);
      if (peak != null && reaches(change.sql(), layout)) {
        sum = peak * (moves(change.sql(), layout) ? 2 : 1) + (sum == null ? 0 : sum);
      }
    }
    return sum;
  }

  private static boolean reaches(Sql change, Layout layout) {
    return !(change instanceof Sql.Update update)
        || layout.origins().values().stream()
            .flatMap(origin -> origin.fields().stream())
            .anyMatch(
                field ->
                    update.set().stream().anyMatch(next -> Field.own(next.column()).equals(field)));
  }

  /** A read that fans out lands on every salt; one that computes its salt lands on one. */
  private static @Nullable Double reads(Layout layout, KeyVolume volume, List<Query> readers) {
    Double sum = null;
    for (Query reader : readers) {
      Double peak = peak(reader, volume);
      if (peak != null) {
        List<Field> fixed =
            reader.sql().where().stream().filter(Condition::fixes).map(Condition::field).toList();
        int shared =
            layout
                .salt()
                .filter(salt -> !salt.random() && fixed.containsAll(salt.fields()))
                .map(Origin.Salted::count)
                .orElse(1);
        sum = peak / shared + (sum == null ? 0 : sum);
      }
    }
    return sum;
  }

  /** Where there is only one key, every call is on it. */
  private static @Nullable Double peak(Query query, KeyVolume volume) {
    boolean oneKey = volume.keys() != null && volume.keys() == 1;
    return query.peak() == null && oneKey ? query.rate() : query.peak();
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
    return column -> {
      Origin origin = layout.origin(column.name());
      if (origin instanceof Origin.Copied copied) {
        return workload.owner(entity, copied.field()).size(copied.field().column());
      }
      return origin instanceof Origin.Constant constant
          ? new MeanSize((double) constant.text().length(), null)
          : MeanSize.UNSTATED;
    };
  }

  private static Duration shorter(Duration one, Duration other) {
    return one.compareTo(other) <= 0 ? one : other;
  }
}
