package dev.keywright.reports.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void should_refuse_at_once_what_cannot_be_written_and_create_nothing_by_checking() {
    assertThatThrownBy(() -> OutputFile.at(folder)).hasMessageContaining("it is a folder");
    assertThatThrownBy(() -> OutputFile.at(folder.resolve("missing/a.json")))
        .hasMessageContaining("there is no folder");

    OutputFile.at(folder.resolve("a.json"));

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void should_leave_the_earlier_file_alone_when_writing_fails_midway() throws IOException {
    Path file = Files.writeString(folder.resolve("a.json"), "earlier");
    OutputFile.Content failing =
        out -> {
          out.write("x".repeat(100_000));
          throw new IOException("No space left on device");
        };

    assertThatThrownBy(() -> OutputFile.at(file).write(failing))
        .isInstanceOf(InputException.class)
        .hasMessage("cannot write " + file + ": No space left on device");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("a.json");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void should_write_through_a_link_and_keep_a_private_file_private() throws IOException {
    Path file = Files.writeString(folder.resolve("a.json"), "earlier");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("latest.json"), file);

    OutputFile.at(link).write(out -> out.write("later"));

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("later");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  @Tag("fault")
  void should_write_a_partial_result_after_an_interrupt() {
    Path file = folder.resolve("a.json");

    Thread.currentThread().interrupt();
    try {
      OutputFile.at(file).write(out -> out.write("partial"));
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }

    assertThat(file).hasContent("partial");
  }
}
