package dev.keywright.loader.generate;

import dev.keywright.core.cql.CqlType;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Volume;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives a number to each row in each column that groups or identifies rows, so that every volume
 * has its stated sizes and no two rows share an identity. The other columns hold anything.
 */
final class Numbering {
  /** A column's number for a row. Every row of the history has one below {@code bound}. */
  record Rule(ToLongFunction<Spot> number, long bound) {}

  /** Above the most rows of a key, so it has no factor in common with their number. */
  private static final long LARGE_PRIME = 3_037_000_493L;

  private final Population population;
  private final Entity entity;
  private final Groups groups;
  private final Set<String> references;
  private final long seed;
  private final Rule byKey;
  private final Rule byIndex;
  private final Rule bySerial;
  private final Map<String, Rule> rules = new HashMap<>();
  private final Set<Volume> distorted = new HashSet<>();

  /** {@code references}: the columns that refer to other entities. */
  Numbering(Population population, Set<String> references, long seed) {
    this.population = population;
    this.references = references;
    this.seed = Bits.of(seed, population.entity.name());
    entity = population.entity;
    groups = population.groups;
    byKey = new Rule(Spot::key, groups.keys);
    byIndex = new Rule(Spot::index, groups.rows(0));
    bySerial = new Rule(Spot::serial, groups.rows());
    population.leading.per().forEach(column -> rules.put(column, byKey));
    population.others.forEach(this::addOther);
    if (entity.sequence() != null) {
      rules.putIfAbsent(entity.sequence(), byIndex);
    }
    entity.identities().forEach(this::makeUnique);
  }

  @Nullable Rule of(String column) {
    return rules.get(column);
  }

  /** The volumes as they come out, with that of all rows. One that is distorted is left out. */
  List<Volume> volumes() {
    List<Volume> volumes = new ArrayList<>();
    volumes.add(population.asGenerated(List.of(), 1, groups.rows(), groups.rows()));
    if (!population.leading.per().isEmpty()) {
      volumes.add(asGenerated(population.leading, groups));
    }
    population.others.forEach((volume, other) -> {
      if (!distorted.contains(volume)) {
        volumes.add(asGenerated(volume, other));
      }
    });
    return volumes;
  }

  private Volume asGenerated(Volume volume, Groups of) {
    double fit = (double) groups.rows() / of.rows();
    return population.asGenerated(
        volume.per(), of.keys, of.rows(of.keys / 2) * fit, Math.max(1, of.rows(0) * fit));
  }

  private void addOther(Volume volume, Groups other) {
    List<String> leading = population.leading.per();
    if (leading.containsAll(volume.per())) {
      // Whole keys of the leading volume fall into these groups. One column keeps them apart.
      distorted.add(volume);
      long own = Bits.of(seed, volume.per().toString());
      var rule =
          new Rule(
              spot -> other.keyOf(Bits.below(Bits.of(own, spot.key()), other.rows())), other.keys);
      for (String column : volume.per()) {
        if (leading.stream().filter(next -> byKey.equals(rules.get(next))).count() > 1) {
          rules.put(column, rule);
        }
      }
      return;
    }
    boolean nested = volume.per().containsAll(leading);
    long stride = stride(groups.rows(), rules.size());
    ToLongFunction<Spot> position =
        nested
            ? this::shuffledWithinKey
            : spot -> spot.serial() % groups.rows() * stride % groups.rows();
    double stretch = (double) other.rows() / groups.rows();
    var rule =
        new Rule(
            spot ->
                volume.equals(spot.other())
                    ? spot.otherKey()
                    : other.keyOf((long) (position.applyAsLong(spot) * stretch)),
            other.keys);
    for (String column : volume.per()) {
      if (rules.putIfAbsent(column, rule) != null && !nested) {
        distorted.add(volume);
      }
    }
  }

  private long shuffledWithinKey(Spot spot) {
    long rows = groups.rows(spot.key());
    return groups.firstSerial(spot.key()) + spot.index() % rows * LARGE_PRIME % rows;
  }

  private void makeUnique(List<String> identity) {
    boolean withinKey = identity.containsAll(population.leading.per());

    List<String> free =
        identity.stream()
            .filter(column -> !isOwnTime(column) && !rules.containsKey(column))
            .toList();
    List<String> plain = free.stream().filter(column -> !references.contains(column)).toList();
    plain.forEach(column -> rules.put(column, counting(withinKey && isNarrow(column))));
    if (!plain.isEmpty() || isUniqueAlready(identity, withinKey)) {
      return;
    }
    if (!free.isEmpty()) {
      free.forEach(column -> rules.put(column, counting(withinKey)));
      return;
    }
    for (var other : population.others.entrySet()) {
      Optional<String> column =
          other.getKey().per().stream()
              .filter(next -> identity.contains(next) && !population.leading.per().contains(next))
              .findFirst();
      if (column.isPresent()) {
        distorted.add(other.getKey());
        rules.put(
            column.get(), withinKey ? rising(other.getKey(), other.getValue()) : counting(false));
        return;
      }
    }
    if (entity.sequence() != null && identity.contains(entity.sequence())) {
      rules.put(entity.sequence(), counting(false));
    }
  }

  private boolean isUniqueAlready(List<String> identity, boolean withinKey) {
    Entity.RowTime time = entity.time();
    if (time != null && identity.contains(time.column()) && isOwnTime(time.column())) {
      TimeFormat format = time.format();
      boolean spareBits =
          format.kind() == TimeFormat.Kind.TIMEUUID || format.kind() == TimeFormat.Kind.SNOWFLAKE;
      long ticks = population.span.toMillis() / format.resolutionMillis();
      if (spareBits || (withinKey && groups.rows(0) <= ticks)) {
        return true;
      }
    }
    return identity.stream()
            .map(rules::get)
            .anyMatch(rule -> bySerial.equals(rule) || (withinKey && byIndex.equals(rule)))
        || (withinKey && groups.rows(0) == 1 && !population.leading.per().isEmpty());
  }

  /**
   * Whether a column tells when the row happened, and is not taken from a key or another entity.
   */
  private boolean isOwnTime(String column) {
    Entity.RowTime time = entity.time();
    return time != null
        && time.column().equals(column)
        && !rules.containsKey(column)
        && !references.contains(column);
  }

  private Rule counting(boolean withinKey) {
    return withinKey ? byIndex : bySerial;
  }

  /** Numbers that rise with a key's rows, and so differ, and that favour the larger groups. */
  private Rule rising(Volume volume, Groups other) {
    return new Rule(
        spot -> {
          long rows = groups.rows(spot.key());
          double place = (spot.index() % rows + Bits.fraction(Bits.of(seed, spot.key()))) / rows;
          long serial = Math.min(other.rows() - 1, (long) (place * other.rows()));
          return volume.equals(spot.other()) ? spot.otherKey() : spot.index() + other.keyOf(serial);
        },
        groups.rows(0) + other.keys);
  }

  private boolean isNarrow(String column) {
    CqlType type = entity.column(column).type();
    return type == CqlType.Native.INT
        || type == CqlType.Native.SMALLINT
        || type == CqlType.Native.TINYINT
        || type == CqlType.Native.DATE;
  }

  /** A step that visits each of some places once, spread evenly; another for each variant. */
  private static long stride(long places, int variant) {
    long stride = (long) (places * (Math.sqrt(5.0) * (variant + 1) / 2 % 1));
    while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(places)).equals(BigInteger.ONE)) {
      stride++;
    }
    return stride;
  }
}
