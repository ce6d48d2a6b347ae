package dev.keywright.core.key;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.Native;
import dev.keywright.core.cql.DriverTypes;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;

/** Literals, key bytes, tokens and names, with a real node as the oracle. */
class KeysOnCassandraTest {
  private record Value(CqlType type, String literal) {}

  private static final List<Value> SIMPLE =
      List.of(
          new Value(Native.ASCII, "'a:b!'"),
          new Value(Native.TEXT, "'it''s: naïve 日本\\'"),
          new Value(Native.TEXT, "''"),
          new Value(Native.BIGINT, "-9223372036854775808"),
          new Value(Native.BLOB, "0xff80fe"),
          new Value(Native.BOOLEAN, "true"),
          new Value(Native.DATE, "'1969-12-31'"),
          new Value(Native.DECIMAL, "-1.50"),
          new Value(Native.DOUBLE, "1.0E-7"),
          new Value(Native.FLOAT, "NaN"),
          new Value(Native.INET, "'::1'"),
          new Value(Native.INT, "-7"),
          new Value(Native.INT, "blobAsInt(0x)"),
          new Value(Native.SMALLINT, "300"),
          new Value(Native.TIME, "'23:59:59.000000001'"),
          new Value(Native.TIMESTAMP, "'2026-03-01T00:00:00.001Z'"),
          new Value(Native.TIMEUUID, "50554d6e-29bb-11e5-b345-feff819cdc9f"),
          new Value(Native.TINYINT, "-1"),
          new Value(Native.UUID, "123e4567-e89b-42d3-a456-426614174000"),
          new Value(Native.VARINT, "123456789012345678901234567890"));

  private static final List<Value> NESTED =
      List.of(
          new Value(new CqlType.ListOf(Native.TEXT, true), "['a', 'b''c']"),
          new Value(new CqlType.SetOf(Native.INT, true), "{2, 1}"),
          new Value(
              new CqlType.MapOf(Native.TEXT, Native.TIMESTAMP, true),
              "{'k': '2026-03-01T00:00:00.001Z'}"),
          new Value(new CqlType.TupleOf(List.of(Native.INT, Native.TEXT)), "(1, 'x')"),
          new Value(new CqlType.VectorOf(Native.FLOAT, 2), "[1.5, -2.0]"),
          new Value(
              new CqlType.UserType(
                  "Date", List.of(new CqlType.UserType.Field("day", Native.INT)), true),
              "{day: 1}"));

  private final CqlSession session = TestCassandra.shared().session();

  @Test
  void should_print_literals_that_select_the_partition_and_hash_to_its_token() {
    List<Value> values = Stream.concat(SIMPLE.stream(), NESTED.stream()).toList();
    Table table = create(values);
    Row row = insert(table, values);
    KeyCodec codec = KeyCodec.of(table);
    ByteBuffer bytes = keyBytes(row, values.size());

    PartitionKey key = codec.decode(bytes);

    assertThat(
            session.execute(
                "SELECT * FROM " + table.name().cql() + " " + key.where(table.partitionKey())))
        .hasSize(1);
    assertThat(codec.encode(key)).isEqualTo(bytes);
    assertThat(Partitioner.MURMUR3.token(bytes))
        .isEqualTo(new Token.Murmur3(row.getLong(values.size())));
    assertThat(row.getColumnDefinitions())
        .map(column -> DriverTypes.fromDriver(column.getType()).freeze())
        .startsWith(codec.types().toArray(CqlType[]::new));
  }

  @Test
  void should_read_a_key_as_the_server_prints_it() {
    Table table = create(SIMPLE);
    ByteBuffer bytes = keyBytes(insert(table, SIMPLE), SIMPLE.size());

    String printed = sampledKey(table);

    assertThat(KeyCodec.of(table).fromServerText(printed)).as(printed).contains(bytes);
  }

  @Test
  void should_quote_every_name_that_cassandra_would_misread() {
    List<String> names =
        List.of(
            "from", "Mixed", "a b", "q\"uote", "1st", "p", "p1d", "pt5m", "true", "nan", "key",
            "token", "ttl", "default");
    Table table = create(names, Collections.nCopies(names.size(), Native.INT));

    var columns =
        session
            .execute("SELECT " + Identifiers.quoteAll(names) + " FROM " + table.name().cql())
            .getColumnDefinitions();

    assertThat(columns)
        .map(column -> column.getName().asInternal())
        .containsExactlyElementsOf(names);
  }

  @Test
  void should_print_a_udt_whose_field_needs_quotes() {
    var type =
        new CqlType.UserType("span", List.of(new CqlType.UserType.Field("from", Native.INT)), true);
    List<Value> values = List.of(new Value(type, "{\"from\": 1}"));
    Table table = create(values);

    PartitionKey key = KeyCodec.of(table).decode(keyBytes(insert(table, values), 1));

    assertThat(key.literals()).containsExactly("{\"from\":1}");
  }

  @SuppressWarnings("BanJNDI") // JMX to the test node, on loopback.
  private String sampledKey(Table table) {
    var node = TestCassandra.shared().node();
    String url =
        "service:jmx:rmi:///jndi/rmi://"
            + TestCassandra.shared().address()
            + ":"
            + node.jmxPort()
            + "/jmxrmi";
    try (var jmx = JMXConnectorFactory.connect(new JMXServiceURL(url))) {
      var name =
          new ObjectName(
              "org.apache.cassandra.db:type=Tables,keyspace="
                  + table.name().keyspace()
                  + ",table=keys");
      Sampler sampler = JMX.newMBeanProxy(jmx.getMBeanServerConnection(), name, Sampler.class);
      sampler.beginLocalSampling("WRITES", 10, 60_000);
      for (int i = 0; i < 20; i++) {
        insert(table, SIMPLE);
      }
      return (String) sampler.finishLocalSampling("WRITES", 1).getFirst().get("value");
    } catch (IOException | JMException e) {
      throw new AssertionError(e);
    }
  }

  /** The part of a table's MBean that samples keys. */
  public interface Sampler {
    void beginLocalSampling(String sampler, int capacity, int millis);

    List<CompositeData> finishLocalSampling(String sampler, int count);
  }

  private Table create(List<Value> values) {
    return create(
        IntStream.range(0, values.size()).mapToObj(i -> "c" + i).toList(),
        values.stream().map(Value::type).toList());
  }

  private Table create(List<String> names, List<CqlType> types) {
    List<Column> key =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Column(names.get(i), types.get(i)))
            .toList();
    var table =
        new Table(
            new TableName(TestCassandra.shared().createKeyspace(), "keys"),
            key,
            List.of(),
            List.of(),
            List.of(),
            Map.of());
    Ddl.create(List.of(table)).forEach(session::execute);
    return table;
  }

  /** Inserts the row and reads back its key columns, then its token. */
  private Row insert(Table table, List<Value> values) {
    String columns = Identifiers.quoteAll(Column.names(table.partitionKey()));
    String literals = values.stream().map(Value::literal).collect(Collectors.joining(", "));
    session.execute(
        "INSERT INTO %s (%s) VALUES (%s)".formatted(table.name().cql(), columns, literals));
    return session
        .execute("SELECT %s, token(%s) FROM %s".formatted(columns, columns, table.name().cql()))
        .one();
  }

  private static ByteBuffer keyBytes(Row row, int columns) {
    return KeyCodec.pack(IntStream.range(0, columns).mapToObj(row::getBytesUnsafe).toList());
  }
}
