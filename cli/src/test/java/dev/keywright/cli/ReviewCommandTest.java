package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class ReviewCommandTest {
  private static final String SCHEMA = "../examples/trace-index.cql";
  private static final String WORKLOAD = "../examples/trace-index.yaml";

  @TempDir Path folder;

  @Test
  void should_give_the_fixed_fields_and_fail_on_the_errors_of_a_workload() throws IOException {
    Run run = Run.of("review", SCHEMA, "--workload", WORKLOAD, "--format", "json");

    JsonNode json = new ObjectMapper().readTree(run.out());
    assertThat(run.code()).isEqualTo(ExitCode.FINDINGS);
    assertThat(json.get("findings").findValuesAsString("rule"))
        .containsExactlyInAnyOrder("hot-partition", "oversized-partition", "key-not-unique");
    assertThat(json.at("/tables/0").toString())
        .contains(
            "\"partitionKey\":[\"service\"]",
            "\"clustering\":[{\"column\":\"started_at\",\"order\":\"DESC\"}]",
            "\"bucket\":null,\"salt\":null,\"queries\":[\"recent_traces\"]");
    assertThat(json.at("/tables/0/predictedLargestBytes").asLong()).isGreaterThan(10L << 30);
    assertThat(json.at("/proposals/0/salt/count").asInt()).isEqualTo(5);
  }

  @Test
  void should_fail_on_a_suspicion_only_when_asked() {
    assertThat(Run.of("review", SCHEMA).code()).isEqualTo(ExitCode.FINE);
    assertThat(Run.of("review", SCHEMA, "--fail-on", "warning").code())
        .isEqualTo(ExitCode.FINDINGS);
  }

  @Test
  void should_review_the_rest_of_a_script_with_an_unreadable_statement() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.cql"), "\nCREATE TABLE t (k int);");

    Run run = Run.of("review", broken, SCHEMA);

    assertThat(run.code()).isEqualTo(ExitCode.PARTIAL);
    assertThat(run.out()).contains("broken.cql:2:", "key-not-unique");
  }

  @Test
  void should_not_take_a_missing_file_for_a_keyspace() {
    Run run = Run.of("review", "missing.cql");

    assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run.err()).contains("missing.cql: no such file");
  }

  @Test
  void should_review_a_live_keyspace_with_its_indexes() throws IOException {
    TestCassandra node = TestCassandra.shared();
    String keyspace = node.createKeyspace();
    node.session().execute("CREATE TYPE " + keyspace + ".\"Place\" (city text)");
    node.session()
        .execute(
            "CREATE TABLE %s.\"Orders\" (status text, id uuid, \"to\" frozen<\"Place\">, v vector<float, 2>, note text, PRIMARY KEY (status, id))"
                .formatted(keyspace));
    node.session().execute("CREATE INDEX ON " + keyspace + ".\"Orders\" (note)");

    Run run =
        Run.of(
            "review",
            keyspace,
            "--host",
            node.address(),
            "--port",
            node.port(),
            "--format",
            "json");

    assertThat(run.code()).as(run.err()).isEqualTo(ExitCode.FINE);
    assertThat(new ObjectMapper().readTree(run.out()).get("findings").findValuesAsString("rule"))
        .containsExactly("low-cardinality-key", "scatter-gather");
  }
}
