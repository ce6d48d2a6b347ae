package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** Runs the commands of docs/tutorial.md, with the shared node in place of its sandbox. */
class TutorialTest {
  private static final Pattern COMMAND = Pattern.compile("keywright ([^#]+?)(?: +# exits (\\d))?");
  private static final Set<String> CONNECTING = Set.of("load", "measure", "rekey");

  @TempDir Path folder;

  @Test
  void should_lead_from_an_oversized_partition_to_a_verified_fix() throws IOException {
    String tutorial = Files.readString(Path.of("../docs/tutorial.md"));
    Map<String, Run> runs = new LinkedHashMap<>();
    for (String line : tutorial.lines().toList()) {
      Matcher command = COMMAND.matcher(line);
      if (command.matches() && !line.startsWith("keywright sandbox")) {
        Run run = run(command.group(1));
        int expected = command.group(2) == null ? 0 : Integer.parseInt(command.group(2));
        assertThat(run.code()).as("%s%n%s%s", line, run.out(), run.err()).isEqualTo(expected);
        runs.putIfAbsent(line.split(" ", -1)[1], run);
      }
    }

    assertThat(runs)
        .containsOnlyKeys("load", "measure", "report", "rekey", "design", "review", "diff");
    assertThat(runs.get("report").out()).contains("oversized-partition");
    String headline =
        runs.get("rekey")
            .out()
            .lines()
            .filter(line -> line.contains("With ("))
            .findFirst()
            .orElseThrow();
    assertThat(tutorial).contains(headline);
    assertThat(table("after.json").get("rows")).isEqualTo(table("before.json").get("rows"));
    assertThat(table("after.json").at("/largest/0/bytes").asLong()).isLessThan(1 << 20);
  }

  private Run run(String arguments) {
    List<Object> words = new ArrayList<>();
    for (String word : arguments.split(" ", -1)) {
      if (word.startsWith("examples/")) {
        words.add("../" + word);
      } else {
        words.add(word.startsWith("plan") || word.endsWith(".json") ? folder.resolve(word) : word);
      }
    }
    if (CONNECTING.contains(words.getFirst().toString())) {
      TestCassandra node = TestCassandra.shared();
      words.addAll(List.of("--host", node.address(), "--port", node.port()));
    }
    return Run.of(words.toArray());
  }

  private JsonNode table(String file) throws IOException {
    return new ObjectMapper().readTree(folder.resolve(file).toFile()).at("/tables/0");
  }
}
