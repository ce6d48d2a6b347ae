package dev.keywright.core.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Reads the schemas of public projects, where a copy of them lies beside the checkout. */
class SchemaCorpusTest {
  private static final Path CORPUS = Path.of("../../shared/corpus/cql");

  @Test
  void should_read_every_table_and_view_and_write_them_back() throws IOException {
    assumeTrue(Files.isDirectory(CORPUS));
    List<String> sources = Files.readAllLines(CORPUS.resolve("SOURCES.tsv"));
    assertThat(sources).hasSizeGreaterThan(1);

    for (String source : sources.subList(1, sources.size())) {
      String[] fields = source.split("\t", -1);
      Schema schema = CqlParser.schema(fields[0], Files.readString(CORPUS.resolve(fields[0])));

      assertThat(schema.skipped())
          .filteredOn(skipped -> skipped.cause() == Schema.Skipped.Cause.UNREADABLE)
          .isEmpty();
      assertThat(schema.tables()).as(fields[0]).hasSize(Integer.parseInt(fields[8]));
      assertThat(schema.views()).as(fields[0]).hasSize(Integer.parseInt(fields[9]));
      assertThat(CqlParser.schema("ddl", String.join("\n", Ddl.create(schema.tables()))).tables())
          .isEqualTo(schema.tables());
    }
  }
}
