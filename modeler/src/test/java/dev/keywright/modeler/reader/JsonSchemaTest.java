package dev.keywright.modeler.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/** The JSON Schema for editors agrees with the reader. */
class JsonSchemaTest {
  private static final Path FILE = Path.of("../docs/workload.schema.json");

  @Test
  void should_accept_every_example_and_reject_a_misspelt_key() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
            .getSchema(Files.readString(FILE));

    try (Stream<Path> files = Files.list(Path.of("../examples"))) {
      for (Path file : files.filter(next -> next.toString().endsWith(".yaml")).toList()) {
        String text = Files.readString(file);
        assertThat(schema.validate(text, InputFormat.YAML)).as(file.toString()).isEmpty();
        assertThat(schema.validate(text.replace("columns:", "colums:"), InputFormat.YAML))
            .isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /properties | {x: 1}
          /properties/cluster/properties | {keyspace: k, cluster: {x: 1}}
          /properties/limits/properties | {keyspace: k, entities: {e: {id: a, columns: {a: int}}}, limits: {x: 1}}
          /definitions/entity/properties | {keyspace: k, entities: {e: {x: 1}}}
          /definitions/volume/properties | {keyspace: k, entities: {e: {id: a, columns: {a: int}, volume: {x: 1}}}}
          /definitions/query/properties | {keyspace: k, entities: {e: {id: a, columns: {a: int}}}, queries: {q: {x: 1}}}
          """)
  void should_list_the_keys_that_the_reader_knows(String pointer, String yaml) throws IOException {
    JsonNode properties = new ObjectMapper().readTree(FILE.toFile()).at(pointer);

    assertThatThrownBy(() -> WorkloadReader.read("w.yaml", yaml))
        .satisfies(error ->
            assertThat(error.getMessage().replaceAll(".*Its keys are |\\.$", "").split(", "))
                .containsExactlyInAnyOrderElementsOf(properties.propertyNames()));
  }
}
