package dev.keywright.loader.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  @Test
  void should_read_cqlshrc_as_windows_saves_it(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("cqlshrc"),
            """
            \uFEFF; note
            [Connection]
            Hostname: db
            port = 9142
            ssl = True

            [ssl]
            certfile = all.pem
            validate = false
            [certfiles]
            db = db.pem
            """
                .replace("\n", "\r\n"));
    Files.writeString(
        folder.resolve("credentials"),
        "[PlainTextAuthProvider]\nusername = me\npassword = a#b=c;\n");

    Cqlshrc cqlshrc = Cqlshrc.read(file);

    assertThat(cqlshrc.host()).contains("db");
    assertThat(cqlshrc.port()).contains(9142);
    assertThat(cqlshrc.tls()).isTrue();
    assertThat(cqlshrc.password()).contains("a#b=c;");
    assertThat(cqlshrc.tlsFiles("db"))
        .isEqualTo(new TlsFiles(Path.of("db.pem"), null, null, TlsFiles.Check.NOTHING));
  }

  @Test
  void should_quote_no_password_from_a_broken_file(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("x.conf"), "\npassword s3cret$\n");
    var settings = new ConnectionSettings(List.of(), null, null, null, file, false);

    assertThatThrownBy(() -> Cqlshrc.read(file))
        .hasMessageContaining("x.conf:2")
        .hasMessageNotContaining("s3cret");
    assertThatThrownBy(() -> Connection.open(settings))
        .hasMessageContaining("x.conf:2")
        .hasMessageNotContaining("s3cret");
  }

  @Test
  void should_read_hosts_with_and_without_ports() {
    assertThat(List.of("db", " db:1 ", "::1", "[::1]:2"))
        .map(host -> ContactPoints.parse(host, 9042))
        .containsExactly(
            InetSocketAddress.createUnresolved("db", 9042),
            InetSocketAddress.createUnresolved("db", 1),
            InetSocketAddress.createUnresolved("::1", 9042),
            InetSocketAddress.createUnresolved("::1", 2));
    assertThatThrownBy(() -> ContactPoints.parse("me:s3cret@db", 9042))
        .hasMessageNotContaining("s3cret");
  }

  @Property(tries = 300, seed = "4")
  @Tag("fuzz")
  void should_read_or_refuse_any_cqlshrc(@ForAll("fragments") List<String> fragments)
      throws IOException {
    Path file = Files.writeString(Files.createTempFile("cqlshrc", ""), String.join("", fragments));
    try {
      Cqlshrc cqlshrc = Cqlshrc.read(file);
      assertThat(cqlshrc.port().orElse(1)).isNotNegative();
      assertThat(cqlshrc.tlsFiles("db").check()).isNotNull();
    } catch (InputException refusal) {
      assertThat(refusal).hasMessageStartingWith(file.toString());
    } finally {
      Files.delete(file);
    }
  }

  @Provide
  Arbitrary<List<String>> fragments() {
    return Arbitraries.of(
            "[connection]\n",
            "[ssl]\n",
            "[",
            "]",
            "port=",
            "validate:",
            "certfile = ",
            "99999999999",
            "-1",
            "7",
            "\n",
            "\r\n",
            "\0",
            "~/",
            "é",
            "=",
            "#",
            " ")
        .list()
        .ofMaxSize(12);
  }
}
