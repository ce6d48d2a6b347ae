package dev.keywright.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundlesTest {
  private static final Path BUNDLE = Reading.FIXTURES.resolve("5.0/bundle");

  @TempDir Path folder;

  @Test
  void should_read_an_archive_as_it_reads_the_folder() throws IOException {
    List<TableMeasurement> unpacked = Reading.of(BUNDLE).measurement().tables();

    assertThat(Reading.of(gzip(tar(files()))).measurement().tables()).isEqualTo(unpacked);
    assertThat(Reading.of(zip(files())).measurement().tables()).isEqualTo(unpacked);
    assertThat(Reading.of(zip(Map.of("inner.tgz", gzip(tar(files()))))).measurement().tables())
        .isEqualTo(unpacked);
  }

  @Test
  void should_count_nothing_twice_when_files_repeat() throws IOException {
    Map<String, byte[]> files = files();
    files.put(
        "nodes/127.0.0.2/logs/debug.log.1.gz", gzip(files.get("nodes/127.0.0.2/logs/system.log")));
    Path copy = Files.write(folder.resolve("copy.zip"), zip(files));

    assertThat(Reading.of(BUNDLE, copy, BUNDLE, copy).measurement().tables())
        .isEqualTo(Reading.of(BUNDLE).measurement().tables());
  }

  @Test
  void should_give_lower_bounds_when_outputs_cannot_be_tied_to_nodes() {
    String first = Reading.fixture("5.0/bundle/nodes/127.0.0.1/nodetool/tablestats");
    String second = Reading.fixture("5.0/bundle/nodes/127.0.0.2/nodetool/tablestats");

    Sizes events = Reading.of(first + second + first).sizes("shop.events");

    assertThat(events.nodes()).extracting(Sizes.OfNode::node).containsExactly("stdin", "stdin #2");
    assertThat(events.countCertainty()).isEqualTo(Certainty.BOUND);
    assertThat(events.partitions())
        .isEqualTo(events.nodes().stream().mapToLong(Sizes.OfNode::partitions).max().orElseThrow());
  }

  @Test
  void should_tie_a_host_name_to_its_address_through_nodetool_info() throws IOException {
    Reading reading =
        Reading.of(
            zip(
                Map.of(
                    "db1_artifacts_2027/nodetool/info.txt",
                        "ID          : d9349432-1860-4dde-b7b5-7027badd2042".getBytes(UTF_8),
                    "db1_artifacts_2027/nodetool/status.txt",
                        "UN 10.0.0.1 1 GiB 16 ? d9349432-1860-4dde-b7b5-7027badd2042 r1"
                            .getBytes(UTF_8),
                    "db1_artifacts_2027/nodetool/cfstats.txt",
                        "Table: ks.t\nLocal write count: 5".getBytes(UTF_8))));

    assertThat(reading.table("ks.t").traffic().nodes())
        .containsExactly(new Traffic.OfNode("10.0.0.1", 5L, null));
  }

  @Test
  void should_name_what_it_skips_and_never_report_on_nothing() throws IOException {
    Files.writeString(folder.resolve("cassandra.yaml"), "num_tokens: 16\n");
    Files.writeString(
        folder.resolve("system.log"), "INFO  [main] 2027-01-02 10:00:00,000 Started\n");

    assertThat(Reading.of(folder, BUNDLE).notes())
        .contains("cassandra.yaml", "a log with no warning");
    assertThatThrownBy(() -> Reading.of(folder))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("no usable input", "cassandra.yaml");
    assertThatThrownBy(() -> Reading.of(BUNDLE.resolve("schema.cql")))
        .hasMessageContaining("keywright review");
  }

  @Test
  void should_give_a_partial_result_from_an_archive_that_is_cut_short() throws IOException {
    byte[] whole = zip(files());

    Reading reading = Reading.of(Arrays.copyOf(whole, whole.length / 2));

    assertThat(reading.measurement().partial()).isTrue();
    assertThat(reading.notes()).contains("Could not read all of stdin");
  }

  @Test
  void should_refuse_archives_that_nest_or_expand_past_the_limits() throws IOException {
    byte[] nested = "text".getBytes(UTF_8);
    for (int layer = 0; layer < 9; layer++) {
      nested = gzip(nested);
    }
    byte[] deep = nested;
    var members = new ByteArrayOutputStream();
    byte[] member = gzip(new byte[1 << 20]);
    for (int i = 0; i < 2000; i++) {
      members.write(member);
    }

    assertThatThrownBy(() -> Reading.of(deep))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("more than 8 layers");
    assertThatThrownBy(() -> Reading.of(members.toByteArray()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("more than 500 times its size");
  }

  @Test
  void should_stop_when_interrupted() {
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Reading.of("Table: ks.t"))
          .hasCauseInstanceOf(InterruptedIOException.class);
    } finally {
      Thread.interrupted();
    }
  }

  private static Map<String, byte[]> files() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(BUNDLE)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        files.put(BUNDLE.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return files;
  }

  static byte[] gzip(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  static byte[] tar(Map<String, byte[]> files) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new TarArchiveOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        var entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setModTime(0);
        out.putArchiveEntry(entry);
        out.write(file.getValue());
        out.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }

  static byte[] zip(Map<String, byte[]> files) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
