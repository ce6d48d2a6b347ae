package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class LoadCommandTest {
  private static final String CHAT = "../examples/chat.yaml";

  @Test
  void should_save_predicted_beside_measured_for_report_to_read(@TempDir Path folder)
      throws IOException {
    Path saved = folder.resolve("load.json");

    Run run =
        load("--history=2d", "--end=2026-03-01T12:00:00Z", "--keys=3", "--duration=0", "-o", saved);

    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.err()).contains("Will write 10,04", "using replication 1");
    JsonNode table = new ObjectMapper().readTree(saved.toFile()).at("/tables/0");
    assertThat(table.get("partitionKey"))
        .map(JsonNode::asString)
        .containsExactly("conversation_id", "month");
    assertThat(table.at("/bucket/width").asString()).isEqualTo("month");
    assertThat(table.at("/largest/0/rows").asLong()).isEqualTo(7500);
    assertThat(
            table.get("predictedLargestBytes").asDouble() / table.at("/largest/0/bytes").asDouble())
        .isBetween(0.95, 1.05);
    assertThat(Run.of("report", saved).out()).contains("message_by_conversation");
  }

  @Test
  void should_show_each_query_and_end_with_the_comparison() {
    Run run = load("--history=1h", "--keys=5", "--duration=300ms", "--rate=0,1");

    assertThat(run.out())
        .containsSubsequence(
            "insert message",
            "latest_messages",
            "× median",
            "token ranges",
            "predicted beside measured");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"--keys=0", "--rate=0", "--rate=5k/s", "--end=2999-01-01", "--keyspace=a-b"})
  void should_refuse_a_bad_option_by_name(String option) {
    Run run = Run.of("load", CHAT, option, "--port", TestCassandra.shared().port());

    assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run.err()).contains(option.replaceFirst("=.*", ""));
  }

  private static Run load(Object... options) {
    TestCassandra node = TestCassandra.shared();
    Stream<Object> fixed =
        Stream.of(
            "load",
            CHAT,
            "--host",
            node.address(),
            "--port",
            node.port(),
            "--keyspace",
            TestCassandra.freshKeyspaceName());
    return Run.of(Stream.concat(fixed, Stream.of(options)).toArray());
  }
}
