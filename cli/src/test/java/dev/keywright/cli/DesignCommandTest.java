package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Schema;
import dev.keywright.testkit.RandomWorkloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class DesignCommandTest {
  private static final Path EXAMPLES = Path.of("../examples");

  @Test
  void should_print_the_fixed_json_fields() throws IOException {
    Run run = Run.of("design", EXAMPLES.resolve("chat.yaml"), "--format", "json");
    JsonNode table = new ObjectMapper().readTree(run.out()).at("/tables/0");

    assertThat(run.code()).isZero();
    assertThat(table.get("partitionKey").toString()).isEqualTo("[\"conversation_id\",\"month\"]");
    assertThat(table.get("clustering").toString())
        .isEqualTo("[{\"column\":\"message_id\",\"order\":\"DESC\"}]");
    assertThat(table.at("/bucket/width").asString()).isEqualTo("month");
    assertThat(table.get("salt").isNull()).isTrue();
    assertThat(table.get("queries")).hasSize(3);
    assertThat(table.get("predictedLargestBytes").asLong()).isBetween(35L << 20, 40L << 20);
  }

  @Test
  void should_print_cql_that_reads_back_as_the_same_tables() {
    Run run = Run.of("design", EXAMPLES.resolve("hotel.yaml"), "--format", "cql");
    Schema schema = CqlParser.schema("out", run.out());

    assertThat(schema.skipped()).isEmpty();
    assertThat(schema.keyspaces()).containsOnlyKeys("hotel");
    assertThat(schema.tables()).hasSize(9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "json", "markdown", "html"})
  void should_render_generated_workloads_the_same_each_time(String format, @TempDir Path dir)
      throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      Path file = Files.writeString(dir.resolve("w.yaml"), RandomWorkloads.yaml("ks", seed));
      Run run = Run.of("design", file, "--format", format, "--fail-on", "never");

      assertThat(run.code()).as(run.err()).isZero();
      assertThat(Run.of("design", file, "--format", format, "--fail-on", "never")).isEqualTo(run);
    }
  }

  @Test
  void should_exit_by_the_findings_or_the_fault_in_the_file(@TempDir Path dir) throws IOException {
    String chat = Files.readString(EXAMPLES.resolve("chat.yaml"));
    Path naive =
        Files.writeString(dir.resolve("naive.yaml"), chat.replace("rate: 2000/s", "bucket: none"));
    Path broken = Files.writeString(dir.resolve("broken.yaml"), chat.replace("time:", "tiem:"));

    assertThat(Run.of("design", naive).code()).isEqualTo(1);
    assertThat(Run.of("design", EXAMPLES.resolve("likes.yaml"), "--fail-on", "warning").code())
        .isEqualTo(1);
    Run run = Run.of("design", broken);
    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("broken.yaml:14:", "Did you mean 'time'?");
  }
}
