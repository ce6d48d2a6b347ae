package dev.keywright.reports.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

class SavedInputTest {
  @Test
  void should_be_recognised_with_its_keys_sorted() throws IOException {
    String saved = Files.readString(Path.of("src/test/resources/saved/version-1-demo.json"));
    JsonMapper sorter =
        JsonMapper.builder().enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED).build();
    String sorted = sorter.writeValueAsString(sorter.readTree(saved));

    assertThat(sorted).startsWith("{\"cluster\"");
    assertThat(Reading.of(sorted)).isEqualTo(Reading.of(saved));
  }
}
