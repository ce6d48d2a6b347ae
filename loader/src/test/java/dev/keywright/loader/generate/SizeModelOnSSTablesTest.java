package dev.keywright.loader.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.modeler.size.MeanSize;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The size model against the length of an uncompressed Data.db, for generated schemas. */
class SizeModelOnSSTablesTest {
  private static final List<String> KEY_TYPES =
      List.of("int", "bigint", "smallint", "text", "uuid", "timeuuid", "timestamp", "date", "blob");
  private static final List<String> TYPES =
      Stream.concat(
              KEY_TYPES.stream(),
              Stream.of(
                  "boolean",
                  "tinyint",
                  "float",
                  "double",
                  "decimal",
                  "varint",
                  "time",
                  "inet",
                  "duration",
                  "ascii",
                  "list<int>",
                  "set<text>",
                  "map<uuid, double>",
                  "place",
                  "frozen<place>",
                  "frozen<set<int>>",
                  "list<frozen<place>>",
                  "tuple<int, text>",
                  "vector<float, 8>",
                  "vector<text, 2>"))
          .toList();
  private static final List<Duration> SPANS =
      List.of(Duration.ofMinutes(1), Duration.ofHours(20), Duration.ofDays(300));
  private static final int ROWS = 200;

  private final TestCassandra cassandra = TestCassandra.shared();
  private final CqlSession session = cassandra.session();
  private SplittableRandom random;
  private double fromValues;
  private double fromMeans;

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("keywright.schemas", 16));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void should_be_within_five_percent_of_a_compacted_file(long seed) throws IOException {
    random = new SplittableRandom(seed);
    String keyspace = cassandra.createKeyspace();
    Table table = anyTable(keyspace);
    Ddl.create(List.of(table)).forEach(session::execute);
    boolean nulls = random.nextInt(3) == 0;

    write(table, new MeanSize(pick(List.of(4.0, 30.0, 300.0)), pick(List.of(1.0, 6.0))), nulls);
    cassandra.flush(keyspace);
    cassandra.compact(keyspace);

    double stored = dataBytes(cassandra.node().dataDir().resolve(keyspace));
    assertThat(fromValues).as(Ddl.createTable(table)).isCloseTo(stored, withinPercentage(5));
    if (!nulls) {
      assertThat(fromMeans).as(Ddl.createTable(table)).isCloseTo(stored, withinPercentage(5));
    }
  }

  private Table anyTable(String keyspace) {
    List<String> columns = new ArrayList<>();
    List<String> partition = add(columns, "p", random.nextInt(1, 3), KEY_TYPES, "");
    List<String> key = add(columns, "c", random.nextInt(3), KEY_TYPES, "");
    add(columns, "s", key.isEmpty() ? 0 : pick(List.of(0, 0, 2)), TYPES, " STATIC");
    add(columns, "r", pick(List.of(0, 1, 1, 3, 12)), TYPES, "");
    key.addFirst("(" + String.join(", ", partition) + ")");
    String cql =
        """
        CREATE TYPE %1$s.place (city text, zip int);
        CREATE TABLE %1$s.t (%2$s, PRIMARY KEY (%3$s))
          WITH compression = {'enabled': false} AND default_time_to_live = %4$d;
        """
            .formatted(
                keyspace,
                String.join(", ", columns),
                String.join(", ", key),
                pick(List.of(0, 40_000_000)));
    return CqlParser.schema("generated.cql", cql).tables().getFirst();
  }

  private List<String> add(
      List<String> columns, String prefix, int count, List<String> types, String kind) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      names.add(prefix + i);
      columns.add(prefix + i + " " + pick(types) + kind);
    }
    return names;
  }

  private void write(Table table, MeanSize size, boolean nulls) {
    Duration span = pick(SPANS);
    var model = new SizeModel(table, Writes.over(span, table, 1).asBackfill());
    List<Column> columns = table.columns();
    long end = System.currentTimeMillis() * 1000;
    List<Values> values = columns.stream().map(column -> new Values(column, size, 1, end)).toList();
    PreparedStatement insert =
        session.prepare(
            "INSERT INTO %s (%s) VALUES (%s) USING TIMESTAMP ? AND TTL ?"
                .formatted(
                    table.name().cql(),
                    Identifiers.quoteAll(Column.names(columns)),
                    String.join(", ", Collections.nCopies(columns.size(), "?"))));
    int rowsEach = table.clustering().isEmpty() ? 1 : pick(List.of(2, 20));
    int keyColumns = table.partitionKey().size();
    for (int partition = 0; partition < ROWS / rowsEach; partition++) {
      var batch = BatchStatement.builder(BatchType.UNLOGGED);
      for (int i = 0; i < rowsEach; i++) {
        ByteBuffer[] row = new ByteBuffer[columns.size()];
        var bound = insert.boundStatementBuilder();
        for (int c = 0; c < row.length; c++) {
          boolean isStatic = table.statics().contains(columns.get(c));
          if (c < table.primaryKey().size()) {
            row[c] = values.get(c).numbered(c < keyColumns ? partition : i);
          } else if (isStatic ? i == 0 : !nulls || random.nextInt(3) > 0) {
            row[c] = values.get(c).any(random.nextLong(), end);
          }
          bound = row[c] == null ? bound : bound.setBytesUnsafe(c, row[c]);
        }
        long age = random.nextLong(span.toSeconds() * 1_000_000);
        long ttl = table.timeToLive().map(whole -> whole.toSeconds() - age / 1_000_000).orElse(0L);
        batch.addStatement(
            bound.setLong(row.length, end - age).setInt(row.length + 1, (int) ttl).build());
        fromValues += model.row(c -> row[c]);
        if (i == 0) {
          int keyLength = KeyCodec.pack(Arrays.asList(row).subList(0, keyColumns)).remaining();
          fromValues += model.overhead(keyLength, c -> row[c]);
        }
      }
      session.execute(batch.build());
      fromMeans += model.meanOverhead(_ -> size) + rowsEach * model.meanRow(_ -> size);
    }
  }

  private static long dataBytes(Path keyspace) throws IOException {
    try (Stream<Path> tables = Files.list(keyspace);
        Stream<Path> files = Files.list(tables.findAny().orElseThrow())) {
      // The compacted file is the newest; the one that it replaced may linger for a moment.
      return Files.size(
          files
              .filter(file -> file.toString().endsWith("-Data.db"))
              .max(Path::compareTo)
              .orElseThrow());
    }
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
