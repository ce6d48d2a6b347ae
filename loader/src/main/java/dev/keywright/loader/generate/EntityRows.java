package dev.keywright.loader.generate;

import dev.keywright.core.schema.Column;
import dev.keywright.loader.executor.RowShape;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.predict.Skew;
import dev.keywright.modeler.run.Scale;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Volume;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The generated rows of one entity. Each is a pure function of its {@link Spot}, so live traffic
 * can name a row of the history without having kept it. Not thread-safe.
 */
public final class EntityRows {
  private static final int BUFFER_BYTES = 64;

  private final RowShape shape;
  private final Population population;
  private final Numbering numbering;
  private final Function<String, EntityRows> entities;
  private final List<Join> references;
  private final long seed;
  private final long tickMicros;
  private final long firstTick;
  private final long ticks;
  private final Map<String, Source> byName = new HashMap<>();
  private final Source[] sources;

  private interface Source {
    ByteBuffer of(Spot spot);
  }

  /** {@code references}: the joins whose columns take their values from the joined entity. */
  EntityRows(
      RowShape shape,
      Population population,
      Numbering numbering,
      List<Join> references,
      Scale scale,
      Function<String, EntityRows> entities) {
    this.shape = shape;
    this.population = population;
    this.numbering = numbering;
    this.references = references;
    this.entities = entities;
    seed = Bits.of(scale.seed(), entity().name());
    Entity.RowTime time = entity().time();
    boolean fine = time == null || time.format().kind() == TimeFormat.Kind.TIMEUUID;
    tickMicros = time == null || fine ? 1 : time.format().resolutionMillis() * 1000;
    long end = scale.end().toEpochMilli() * 1000;
    long endTick = Math.ceilDiv(end, tickMicros);
    ticks = Math.max(1, population.span.toMillis() * 1000 / tickMicros);
    firstTick = endTick - ticks;
    for (Column column : entity().columns()) {
      byName.put(column.name(), source(column, scale.seed(), end));
    }
    sources = entity().columns().stream().map(c -> byName.get(c.name())).toArray(Source[]::new);
  }

  /** The entity whose rows these are. */
  public Entity entity() {
    return population.entity;
  }

  /** The volume whose keys a {@link Spot} numbers. */
  public Volume leading() {
    return population.leading;
  }

  /** How the rows spread over the keys. */
  public Skew skew() {
    return population.groups.skew;
  }

  /** New rows each second on the largest key; 0 where its rows are a fixed count. */
  public double largestRate() {
    return population.largestRate();
  }

  /** How many keys there are. */
  public long keys() {
    return population.groups.keys;
  }

  /** The rows in the history. */
  public long rows() {
    return population.groups.rows();
  }

  /** The rows of one key in the history. */
  public long rows(long key) {
    return population.groups.rows(key);
  }

  /** About how much memory one row takes. */
  public double rowBytes() {
    return entity().columns().stream()
        .mapToDouble(
            column -> BUFFER_BYTES + entity().size(column.name()).serialized(column.type()))
        .sum();
  }

  /** When the history's first row may have happened. */
  public Instant start() {
    return Instant.ofEpochMilli(firstTick * tickMicros / 1000);
  }

  /** The row of the history with this serial. */
  public Spot spot(long serial) {
    long key = population.groups.keyOf(serial);
    long first = population.groups.firstSerial(key);
    return spot(key, serial - first, rows(key), first);
  }

  /** One row of one key in the history. */
  public Spot spot(long key, long index) {
    return spot(key, index, rows(key), population.groups.firstSerial(key));
  }

  /** A row's value of one field. */
  public ByteBuffer value(Field field, Spot spot) {
    Join join = field.join();
    return join == null
        ? Objects.requireNonNull(byName.get(field.column())).of(spot)
        : entities.apply(join.entity()).value(Field.own(field.column()), parent(join, spot));
  }

  /** A row with the fields of all its joins, laid out by its {@link RowShape}. */
  public @Nullable ByteBuffer[] row(Spot spot) {
    @Nullable ByteBuffer[] row = ownColumns(spot);
    for (Join join : shape.joins()) {
      shape.setJoined(row, join, entities.apply(join.entity()).ownColumns(parent(join, spot)));
    }
    return row;
  }

  Population population() {
    return population;
  }

  Numbering numbering() {
    return numbering;
  }

  /** A key's rows share its time evenly, each at a random tick of its own part. */
  Spot spot(long key, long index, long rows, long firstSerial) {
    double part = (double) ticks / rows;
    long from = (long) (index * part);
    long room = Math.min(ticks, (long) ((index + 1) * part)) - from;
    long tick = from + (room > 1 ? Bits.below(Bits.of(seed, firstSerial + index), room) : 0);
    return new Spot(key, index, firstSerial + index, (firstTick + tick) * tickMicros);
  }

  private @Nullable ByteBuffer[] ownColumns(Spot spot) {
    @Nullable ByteBuffer[] row = shape.emptyRow();
    for (int i = 0; i < sources.length; i++) {
      row[i] = sources[i].of(spot);
    }
    return row;
  }

  private Spot parent(Join join, Spot spot) {
    EntityRows parent = entities.apply(join.entity());
    Numbering.Rule rule = numbering.of(join.on().getFirst());
    long number =
        rule == null
            ? Bits.of(Bits.of(seed, join.on().getFirst()), spot.serial())
            : rule.number().applyAsLong(spot);
    return parent.spot(Bits.below(number, parent.rows()));
  }

  private Source source(Column column, long sharedSeed, long end) {
    String name = column.name();
    for (Join join : references) {
      int place = join.on().indexOf(name);
      if (place >= 0) {
        return spot -> {
          String id = entities.apply(join.entity()).entity().id().get(place);
          return value(new Field(join, id), spot);
        };
      }
    }
    Numbering.Rule rule = numbering.of(name);
    Entity.RowTime time = entity().time();
    if (rule == null && time != null && time.column().equals(name)) {
      boolean counted = time.format().kind() == TimeFormat.Kind.SNOWFLAKE;
      return spot ->
          time.format()
              .value(spot.micros(), counted ? spot.serial() : Bits.of(~seed, spot.serial()));
    }
    var values = new Values(column, entity().size(name), sharedSeed, end);
    return rule == null
        ? spot -> values.any(seed + spot.serial(), spot.micros())
        : new Numbered(rule, values);
  }

  /** Remembers its last value, as one key's rows are made one after another. */
  private static final class Numbered implements Source {
    private final Numbering.Rule rule;
    private final Values values;
    private long number;
    private ByteBuffer value;

    Numbered(Numbering.Rule rule, Values values) {
      this.rule = rule;
      this.values = values;
      value = values.numbered(0);
    }

    @Override
    public ByteBuffer of(Spot spot) {
      long wanted = rule.number().applyAsLong(spot);
      if (wanted != number) {
        number = wanted;
        value = values.numbered(wanted);
      }
      return value;
    }
  }
}
