package dev.keywright.modeler.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Schema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaFilesTest {
  @TempDir Path folder;

  @Test
  void should_run_a_folder_of_migrations_in_version_order() throws IOException {
    Files.writeString(folder.resolve("V2__create.cql"), "CREATE TABLE t (k int PRIMARY KEY);");
    Files.writeString(folder.resolve("V2.1__add.cql"), "ALTER TABLE t ADD a int;");
    Files.writeString(folder.resolve("V10__rename.cql"), "ALTER TABLE t RENAME k TO id;");
    Files.writeString(folder.resolve("V10__rename.down.cql"), "DROP TABLE t;");
    Files.writeString(folder.resolve("README.md"), "Not CQL.");

    Schema schema = read(folder);

    assertThat(schema.skipped()).isEmpty();
    assertThat(Column.names(schema.tables().getFirst().columns())).containsExactly("id", "a");
  }

  @Test
  void should_read_what_powershell_redirects() throws IOException {
    Path file = folder.resolve("schema.cql");
    Files.writeString(
        file, "\uFEFFCREATE TABLE t (k int PRIMARY KEY);\r\n", StandardCharsets.UTF_16LE);

    assertThat(read(file).tables()).hasSize(1);
  }

  @Test
  void should_refuse_input_with_no_table() throws IOException {
    Path file = Files.writeString(folder.resolve("chat.yaml"), "keyspace: chat\n");

    assertThatThrownBy(() -> read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("chat.yaml:1: ", "--workload");
  }

  private static Schema read(Path path) throws IOException {
    return SchemaFiles.read(List.of(path), InputStream.nullInputStream());
  }
}
