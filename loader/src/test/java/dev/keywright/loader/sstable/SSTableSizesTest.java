package dev.keywright.loader.sstable;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.protocol.internal.util.Bytes;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.TableName;
import dev.keywright.testkit.TestCassandra;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SSTableSizesTest {
  private static final KeyCodec KEYS =
      new KeyCodec(List.of(CqlType.Native.TEXT, CqlType.Native.INT));

  @ParameterizedTest
  @EnumSource
  void should_equal_sstablepartitions_summed_over_sstables(Samples.Format format) throws Exception {
    Samples samples = Samples.of(format);
    assertThat(samples.oracle()).hasSize(2 * (format.compressors().size() + 1));
    String version = format.name().substring(0, 2);
    assertThat(Samples.file(samples.compacted("LZ4"), "Data.db").getFileName().toString())
        .startsWithIgnoringCase(version);

    for (var folder : samples.oracle().entrySet()) {
      Measurement measurement = Samples.measure(300, folder.getKey());
      assertThat(measurement.notes()).isEmpty();
      assertMatches(measurement, folder.getValue());
    }
  }

  @ParameterizedTest
  @EnumSource
  void should_call_a_figure_a_bound_where_dead_data_may_count(Samples.Format format)
      throws Exception {
    Samples samples = Samples.of(format);

    assertThat(Samples.sizes(samples.compacted("LZ4")))
        .returns(Certainty.EXACT, Sizes::countCertainty)
        .returns(Certainty.EXACT, Sizes::byteCertainty);
    assertThat(Samples.sizes(samples.spread("LZ4")))
        .returns(Certainty.EXACT, Sizes::countCertainty)
        .returns(Certainty.BOUND, Sizes::byteCertainty);
    assertThat(Samples.sizes(samples.compacted(Samples.EXPIRING)))
        .returns(Certainty.BOUND, Sizes::countCertainty)
        .returns(Certainty.BOUND, Sizes::byteCertainty);
  }

  @Test
  void should_print_typed_keys_and_take_column_names_from_a_snapshot() throws Exception {
    TestCassandra cassandra = TestCassandra.shared();
    CqlSession session = cassandra.session();
    String keyspace = cassandra.createKeyspace();
    session.execute("CREATE TYPE " + keyspace + ".place (city text, zip smallint)");
    session.execute(
        """
        CREATE TABLE %s.t (a frozen<place>, b frozen<map<tinyint, list<date>>>, c tuple<varint, inet>,
          d timestamp, e timeuuid, f blob, g vector<float, 2>, h bigint, i decimal, j time, v int,
          PRIMARY KEY ((a, b, c, d, e, f, g, h, i, j)))
        """
            .formatted(keyspace));
    session.execute("CREATE INDEX ON " + keyspace + ".t (v)");
    List<String> key =
        List.of(
            "{city:'it''s',zip:7}",
            "{1:['2020-02-29']}",
            "(12345678901234567890,'10.0.0.1')",
            "'2020-01-02T03:04:05.678Z'",
            "50554d6e-29bb-11e5-b345-feff819cdc9f",
            "0xcafe",
            "[1.5, 2.0]",
            "-9",
            "1.50",
            "'01:02:03.000000004'");
    session.execute(
        "INSERT INTO %s.t (a, b, c, d, e, f, g, h, i, j, v) VALUES (%s, 1)"
            .formatted(keyspace, String.join(", ", key)));
    Row stored =
        session.execute("SELECT token(a, b, c, d, e, f, g, h, i, j) FROM " + keyspace + ".t").one();
    cassandra.node().nodetool("snapshot", "-t", "tag", keyspace);
    Path folder = Samples.tableFolder(cassandra.node(), keyspace, "t");

    List<TableMeasurement> live = Samples.measure(5, folder.getParent()).tables();
    TableMeasurement snapshot =
        Samples.measure(5, folder.resolve("snapshots/tag")).tables().getFirst();

    assertThat(live).extracting(TableMeasurement::name).containsOnly(new TableName(keyspace, "t"));
    Sizes.Partition partition = live.getFirst().sizes().largest().getFirst();
    assertThat(partition.key().literals()).isEqualTo(key);
    assertThat(partition.token()).isEqualTo(new Token.Murmur3(stored.getLong(0)));
    assertThat(snapshot.name()).isEqualTo(live.getFirst().name());
    assertThat(snapshot.sizes()).isEqualTo(live.getFirst().sizes());
    assertThat(String.join("", Column.names(snapshot.schema().partitionKey())))
        .isEqualTo("abcdefghij");
  }

  @Test
  void should_count_each_partition_once_while_the_node_compacts() throws Exception {
    TestCassandra cassandra = TestCassandra.shared();
    String keyspace = cassandra.createKeyspace();
    cassandra.session().execute("CREATE TABLE " + keyspace + ".t (k int PRIMARY KEY)");
    for (int key = 0; key < 100; key++) {
      cassandra.session().execute("INSERT INTO " + keyspace + ".t (k) VALUES (?)", key);
    }
    cassandra.flush(keyspace);
    Path folder = Samples.tableFolder(cassandra.node(), keyspace, "t");
    Sizes before = Samples.sizes(folder);

    var compacting =
        CompletableFuture.runAsync(() -> {
          for (int i = 0; i < 8; i++) {
            cassandra.compact(keyspace);
          }
        });
    do {
      assertThat(Samples.sizes(folder)).isEqualTo(before);
    } while (!compacting.isDone());
    compacting.join();
  }

  @Test
  void should_change_no_file() throws Exception {
    Path folder = Samples.of(Samples.Format.NB_5_0).spread("LZ4");
    Map<Path, Object> before = modified(folder);

    Samples.sizes(folder);

    assertThat(modified(folder)).isEqualTo(before);
  }

  @Property(tries = 500, seed = "1")
  void should_hash_as_the_driver_does(@ForAll @Size(min = 1, max = 70) byte[] key) {
    assertThat(new Token.Murmur3(Murmur3.token(Arrays.copyOf(key, 80), key.length)))
        .isEqualTo(Partitioner.MURMUR3.token(ByteBuffer.wrap(key)));
  }

  private static void assertMatches(Measurement measurement, Map<String, Long> oracle) {
    Sizes sizes = measurement.tables().getFirst().sizes();
    Partitioner partitioner = measurement.cluster().partitioner();
    assertThat(sizes.coverage().gaps()).isEmpty();
    assertThat(sizes.partitions()).isEqualTo(oracle.size());
    assertThat(sizes.bytes()).isEqualTo(oracle.values().stream().reduce(0L, Long::sum));
    assertThat(sizes.largest().stream().map(Sizes.Partition::bytes).toList())
        .isEqualTo(oracle.values().stream().sorted(Comparator.reverseOrder()).limit(300).toList());
    for (Sizes.Partition partition : sizes.largest()) {
      ByteBuffer key = KEYS.encode(partition.key());
      assertThat(partition.bytes()).isEqualTo(oracle.get(Bytes.toHexString(key).substring(2)));
      assertThat(partition.token()).isEqualTo(partitioner.token(key));
    }
    long[] bytesByRange = new long[sizes.ranges().size()];
    oracle.forEach((hex, bytes) -> {
      Token token = partitioner.token(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
      int range = 0;
      while (!sizes.ranges().get(range).range().contains(token)) {
        range++;
      }
      bytesByRange[range] += bytes;
    });
    assertThat(sizes.ranges().stream().mapToLong(Sizes.OfRange::bytes).toArray())
        .isEqualTo(bytesByRange);
  }

  private static Map<Path, Object> modified(Path folder) throws Exception {
    Map<Path, Object> times = new HashMap<>(Map.of(folder, Files.getLastModifiedTime(folder)));
    for (Path file : Samples.files(folder)) {
      times.put(file, Files.getLastModifiedTime(file));
    }
    return times;
  }
}
