package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.uuid.Uuids;
import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Rekeys tables that were filled by plain CQL, and measures what the copy then holds. */
class RekeyCommandTest {
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
  private static final int BATCH = 50;

  private final TestCassandra node = TestCassandra.shared();
  private final String keyspace = node.createKeyspace();
  private final Random random = new Random(1);

  @TempDir Path folder;

  @Test
  void should_foretell_the_largest_partition_under_a_bucket() throws IOException {
    fill(
        "(room int, id timeuuid, topic text STATIC, body text, PRIMARY KEY (room, id))"
            + " WITH CLUSTERING ORDER BY (id DESC)",
        "(room, id, topic, body) VALUES (?, ?, 'topic', ?)",
        4000,
        i -> {
          long millis = START.toEpochMilli() + random.nextLong(Duration.ofDays(365).toMillis());
          return List.of(i < 3500 ? 0 : i / BATCH, Uuids.startOf(millis), "x".repeat(i % 300));
        });

    JsonNode recommended = assertCopyIsAsForetold("200KiB");

    assertThat(recommended.get("partitionKey").toString()).isEqualTo("[\"room\",\"month\"]");
    assertThat(recommended.at("/bucket/width").asString()).isEqualTo("month");
  }

  @Test
  void should_foretell_the_largest_partition_under_a_salt() throws IOException {
    fill(
        "(post int, who uuid, PRIMARY KEY (post, who))",
        "(post, who) VALUES (1, ?)",
        3000,
        _ -> List.of(new UUID(random.nextLong(), random.nextLong())));

    assertThat(assertCopyIsAsForetold("40KiB").at("/salt/count").asInt()).isEqualTo(4);
  }

  @Test
  void should_foretell_the_largest_partition_under_a_coarser_bucket() throws IOException {
    fill(
        "(host text, minute timestamp, at timestamp, v double, PRIMARY KEY ((host, minute), at))",
        "(host, minute, at, v) VALUES ('a', ?, ?, 1)",
        3000,
        i -> List.of(START.plusSeconds(60L * i), START.plusSeconds(60L * i + 1)));

    assertThat(assertCopyIsAsForetold("200KiB").get("largestRows").asInt()).isEqualTo(1440);
  }

  @Test
  void should_write_nothing_where_the_key_is_fine_or_would_lose_rows() throws IOException {
    fill(
        "(k int, id int, at timestamp, PRIMARY KEY (k, id))",
        "(k, id) VALUES (1, ?)",
        10,
        List::of);

    Run advice = run("rekey", keyspace + ".t", "--format", "json");
    Run needless = run("rekey", keyspace + ".t", "--copy-to", "twin");
    Run lossy = run("rekey", keyspace + ".t", "--bucket", "day", "--copy-to", "twin");

    assertThat(json(advice).get("verdict").asString()).isEqualTo("leave");
    assertThat(recommended(advice).get("current").asBoolean()).isTrue();
    assertThat(List.of(needless.code(), lossy.code())).containsOnly(ExitCode.BAD_INPUT);
    assertThat(needless.err()).contains("needs no new key");
    assertThat(lossy.err()).contains("10 rows");
    String tables = "SELECT table_name FROM system_schema.tables WHERE keyspace_name = ?";
    assertThat(node.session().execute(tables, keyspace).all()).hasSize(1);
  }

  @Test
  void should_salt_for_the_heat_in_a_saved_measurement() throws IOException {
    fill("(k int, id int, PRIMARY KEY (k, id))", "(k, id) VALUES (1, ?)", 500, List::of);
    Path saved = folder.resolve("traffic.json");
    var measuring =
        CompletableFuture.runAsync(
            () -> run("measure", keyspace + ".t", "--traffic", "500ms", "--output", saved));
    while (!measuring.isDone()) {
      node.session().execute("INSERT INTO " + keyspace + ".t (k, id) VALUES (1, 1)");
    }
    JsonNode traffic = new ObjectMapper().readTree(saved.toFile());
    long limit = (long) Math.ceil(traffic.at("/tables/0/hottest/0/writes").asLong() / 2.0);

    Run rekey =
        run(
            "rekey",
            keyspace + ".t",
            "--measurement",
            saved,
            "--max-writes",
            limit + "/s",
            "--format=json");

    assertThat(recommended(rekey).at("/salt/count").asInt()).isGreaterThan(1);
  }

  /** Also that {@code design} and {@code load} accept the starter workload. */
  private JsonNode assertCopyIsAsForetold(String limit) throws IOException {
    Run rekey =
        run(
            "rekey",
            keyspace + ".t",
            "--max-partition",
            limit,
            "--copy-to",
            "twin",
            "--out",
            folder,
            "--format",
            "json");
    JsonNode foretold = recommended(rekey);
    JsonNode largest =
        json(run("measure", keyspace + ".twin", "--top", 100, "--format", "json"))
            .at("/tables/0/largest");

    assertThat(json(rekey).at("/copy/verified").asBoolean()).isTrue();
    assertThat(largest.findValues("rows").stream().mapToLong(JsonNode::asLong).max())
        .hasValue(foretold.get("largestRows").asLong());
    assertThat(foretold.get("largestBytes").asLong())
        .isCloseTo(largest.at("/0/bytes").asLong(), withinPercentage(5));

    Path workload = folder.resolve("t-rekey.yaml");
    assertThat(json(Run.of("design", workload, "--format", "json")).at("/tables/0/partitionKey"))
        .isEqualTo(foretold.get("partitionKey"));
    Run load = run("load", workload, "--history", "1h", "--keys", 2, "--duration", "0s");
    assertThat(load.code()).as(load.out() + load.err()).isEqualTo(ExitCode.FINE);
    return foretold;
  }

  private void fill(String definition, String insert, int rows, IntFunction<List<?>> values) {
    node.session().execute("CREATE TABLE " + keyspace + ".t " + definition);
    PreparedStatement statement =
        node.session().prepare("INSERT INTO " + keyspace + ".t " + insert);
    for (int first = 0; first < rows; first += BATCH) {
      var batch = BatchStatement.builder(BatchType.UNLOGGED);
      IntStream.range(first, Math.min(rows, first + BATCH))
          .forEach(i -> batch.addStatement(statement.bind(values.apply(i).toArray())));
      node.session().execute(batch.build());
    }
  }

  private Run run(Object... arguments) {
    return Run.of(
        Stream.concat(
                Stream.of(arguments), Stream.of("--host", node.address(), "--port", node.port()))
            .toArray());
  }

  private static JsonNode recommended(Run rekey) throws IOException {
    List<JsonNode> recommended =
        json(rekey)
            .get("candidates")
            .valueStream()
            .filter(c -> c.get("recommended").asBoolean())
            .toList();
    assertThat(recommended).hasSize(1);
    return recommended.getFirst();
  }

  private static JsonNode json(Run run) throws IOException {
    assertThat(run.code()).as(run.out() + run.err()).isEqualTo(ExitCode.FINE);
    return new ObjectMapper().readTree(run.out());
  }
}
