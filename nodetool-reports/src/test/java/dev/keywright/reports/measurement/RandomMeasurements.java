package dev.keywright.reports.measurement;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Heatmap;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measurements with anything in them that their types allow. Records are filled by reflection, so a
 * field that is added to one is tested without a change here.
 */
public final class RandomMeasurements {
  private static final List<String> WORDS =
      List.of("", "10.0.0.1", "10.0.0.2", "dc 1", "naïve", "# 1. _x_ <b>", "a\tb\033[1m");

  private final Random random;
  private final Partitioner partitioner;
  private final List<TokenRange> ranges;
  private final Set<String> secrets = new HashSet<>();
  private int tables;

  public RandomMeasurements(long seed) {
    random = new Random(seed);
    partitioner = pick(List.of(Partitioner.values()));
    ranges = Stream.generate(() -> new TokenRange(boundary(), boundary())).limit(4).toList();
  }

  public Measurement next() {
    tables = 0;
    return make(Measurement.class);
  }

  /** What redaction must remove from the measurements made so far. */
  public Set<String> secrets() {
    return secrets;
  }

  private <T> T make(Class<T> type) {
    return type.cast(value(type));
  }

  private Object value(Type type) {
    if (type instanceof ParameterizedType list) {
      return some(random.nextInt(4), () -> value(list.getActualTypeArguments()[0]));
    }
    Class<?> kind = (Class<?>) type;
    return switch (kind.getSimpleName()) {
      case "String" -> pick(WORDS);
      case "long", "Long" -> count();
      case "double", "Double" -> random.nextInt(3) == 0 ? 50.0 : random.nextDouble();
      case "boolean" -> false;
      case "Boolean" -> random.nextBoolean();
      case "Duration" -> Duration.ofNanos(count());
      case "Instant" -> Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000));
      case "Partitioner" -> partitioner;
      case "Token" -> secret(token());
      case "TokenRange" -> pick(ranges);
      case "PartitionKey" -> key();
      case "Replication" -> Replication.ofFactor(random.nextInt(4));
      case "Bounds" -> bounds();
      case "Bin" -> bin();
      case "Heatmap" -> heatmap();
      case "Cluster" -> cluster();
      case "TableName" -> new TableName("ks", "t" + ++tables);
      case "Table" -> table();
      default -> kind.isEnum() ? pick(List.of(kind.getEnumConstants())) : record(kind);
    };
  }

  private Object record(Class<?> type) {
    List<Object> values = new ArrayList<>();
    for (RecordComponent field : type.getRecordComponents()) {
      boolean unknown =
          field.getAnnotatedType().isAnnotationPresent(Nullable.class) && random.nextInt(4) == 0;
      values.add(unknown ? null : value(field.getGenericType()));
    }
    Class<?>[] types =
        Arrays.stream(type.getRecordComponents())
            .map(RecordComponent::getType)
            .toArray(Class<?>[]::new);
    try {
      return type.getDeclaredConstructor(types).newInstance(values.toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The schema of the table whose name was made last. */
  private Table table() {
    String ddl =
        """
        CREATE TYPE ks.place (street text, "Zip" int);
        CREATE TABLE ks.t%s ("Odd ""id" text, at timeuuid, note text STATIC, home frozen<place>,
          tags map<text, frozen<list<int>>>, PRIMARY KEY ("Odd ""id", at))
          WITH CLUSTERING ORDER BY (at DESC) AND comment = 'it''s' AND default_time_to_live = 60;
        """
            .formatted(tables);
    return CqlParser.schema("random", ddl).tables().getFirst();
  }

  private Cluster cluster() {
    return new Cluster(
        random.nextInt(4) == 0 ? null : pick(WORDS),
        random.nextInt(4) == 0 ? null : partitioner,
        some(random.nextInt(4), this::node));
  }

  private Node node() {
    Node node = (Node) record(Node.class);
    return new Node(
        "10.0." + random.nextInt(250) + "." + random.nextInt(250),
        node.datacenter(),
        node.rack(),
        some(random.nextInt(3), this::boundary),
        node.up(),
        node.version(),
        node.loadBytes(),
        node.ownership());
  }

  private PartitionKey key() {
    String value = "secret" + Long.toHexString(random.nextLong());
    secrets.add(value);
    return new PartitionKey(
        some(1 + random.nextInt(2), () -> Literals.text(value + pick(Samples.HOSTILE_KEYS))));
  }

  private Bounds bounds() {
    long least = count();
    return new Bounds(least, random.nextBoolean() ? null : least + count());
  }

  private Sizes.Bin bin() {
    long least = count();
    return new Sizes.Bin(least, least + count(), 1 + count());
  }

  private Heatmap heatmap() {
    int width = random.nextInt(ranges.size());
    return new Heatmap(
        ranges.subList(0, width),
        some(
            random.nextInt(3),
            () ->
                new Heatmap.Frame(
                    make(Duration.class),
                    make(Duration.class),
                    some(width, this::count),
                    some(width, this::count))));
  }

  private Token boundary() {
    return partitioner.hashed() ? token() : secret(token());
  }

  private Token token() {
    return partitioner.token(ByteBuffer.allocate(Long.BYTES).putLong(0, random.nextLong()));
  }

  private Token secret(Token token) {
    secrets.add(token.text());
    return token;
  }

  /** Of any magnitude, zero included, up to beyond what a double holds exactly. */
  private long count() {
    return random.nextInt(8) == 0 ? 0 : random.nextLong() >>> (6 + random.nextInt(58));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> List<T> some(int count, Supplier<T> next) {
    return Stream.generate(next).limit(count).toList();
  }
}
