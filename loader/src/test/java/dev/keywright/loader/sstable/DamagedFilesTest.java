package dev.keywright.loader.sstable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFilesTest {
  @Property(tries = 400, seed = "1", shrinking = ShrinkingMode.OFF)
  @Tag("fuzz")
  void should_give_the_true_sizes_or_name_the_damaged_sstable(@ForAll long seed) throws Exception {
    var random = new Random(seed);
    Samples.Format format = pick(List.of(Samples.Format.values()), random);
    Samples samples = Samples.of(format);
    String table = pick(format.compressors(), random);
    Path intact = random.nextBoolean() ? samples.compacted(table) : samples.spread(table);
    Path folder = Samples.copy(intact, Samples.emptyFolder("fuzz"));
    Path file =
        pick(Samples.files(folder).stream().filter(DamagedFilesTest::isRead).toList(), random);
    String sstable = file.toString().replaceFirst("\\w+\\.db$", "");
    damage(file, random);

    try {
      Sizes sizes = Samples.sizes(folder);
      if (sizes.coverage().partial()) {
        assertThat(sizes.coverage().gaps()).singleElement().asString().contains(sstable);
      } else {
        assertThat(sizes)
            .as("%s of %s", file.getFileName(), intact)
            .isEqualTo(Samples.sizes(intact));
      }
    } catch (InputException e) {
      assertThat(e).hasMessageContaining(sstable);
    }
  }

  @Property(tries = 1000, seed = "1")
  @Tag("fuzz")
  void should_parse_a_key_type_or_refuse_it(@ForAll long seed) {
    var random = new Random(seed);
    List<String> parts =
        List.of(
            "(", "(", ")", ")", ",", ":", "61", "Int32Type", "UserType", "MapType", "VectorType");
    var text = new StringBuilder();
    random.ints(random.nextInt(12)).forEach(_ -> text.append(pick(parts, random)));

    try {
      assertThat(MarshalTypes.ofKey(text.toString())).isNotEmpty();
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageMatching(".+");
    }
  }

  @Test
  void should_report_lower_bounds_without_a_damaged_sstable(@TempDir Path folder) throws Exception {
    Samples samples = Samples.of(Samples.Format.NB_5_0);
    Samples.copy(samples.spread("LZ4"), folder);
    Path index = folder.resolve(Samples.file(samples.compacted("LZ4"), "Index.db").getFileName());
    Files.write(index, Arrays.copyOf(Files.readAllBytes(index), 300));

    Sizes sizes = Samples.sizes(folder);

    assertThat(sizes.coverage().gaps().getFirst().reason()).startsWith(index + " is truncated");
    assertThat(sizes.byteCertainty()).isEqualTo(Certainty.BOUND);
    assertThat(sizes.largestPartition().atMost()).isNull();
    assertThat(sizes.bytes())
        .isEqualTo(
            Samples.sizes(samples.spread("LZ4")).bytes()
                - Samples.sizes(samples.compacted("LZ4")).bytes());
  }

  @Test
  void should_measure_compressed_big_sstables_without_their_data(@TempDir Path folder)
      throws Exception {
    Path intact = Samples.of(Samples.Format.NB_5_0).compacted("LZ4");
    Files.delete(Samples.file(Samples.copy(intact, folder), "Data.db"));

    Measurement measurement = Samples.measure(1000, folder);

    assertThat(measurement.tables().getFirst().sizes()).isEqualTo(Samples.sizes(intact));
    assertThat(measurement.notes()).singleElement().asString().contains("Data.db is missing");
  }

  @Test
  void should_do_without_a_sound_summary(@TempDir Path folder) throws Exception {
    Path intact = Samples.of(Samples.Format.NB_5_0).compacted(Samples.MANY);
    Path summary = Samples.file(Samples.copy(intact, folder), "Summary.db");
    Sizes expected = Samples.sizes(intact);
    byte[] bytes = Files.readAllBytes(summary);
    var random = new Random(1);
    random.ints(200, 24, bytes.length).forEach(at -> bytes[at] ^= 1);

    Files.write(summary, bytes);
    assertThat(Samples.sizes(folder)).isEqualTo(expected);
    Files.delete(summary);
    assertThat(Samples.sizes(folder)).isEqualTo(expected);
  }

  @Test
  @org.junit.jupiter.api.Tag("fault")
  void should_stop_when_interrupted() throws Exception {
    Path folder = Samples.of(Samples.Format.NB_5_0).compacted(Samples.MANY);

    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> Samples.sizes(folder)).isInstanceOf(InterruptedException.class);
    } finally {
      Thread.interrupted();
    }
  }

  private static boolean isRead(Path file) {
    return file.toString().endsWith(".db") && !file.toString().endsWith("Filter.db");
  }

  private static void damage(Path file, Random random) throws Exception {
    byte[] bytes = Files.readAllBytes(file);
    int at = random.nextInt(bytes.length);
    switch (random.nextInt(8)) {
      case 0 -> {
        Files.delete(file);
        return;
      }
      case 1 -> bytes = Arrays.copyOf(bytes, at);
      case 2 -> bytes = Arrays.copyOf(bytes, Math.max(0, bytes.length + random.nextInt(-20, 20)));
      case 3 -> Arrays.fill(bytes, at, Math.min(bytes.length, at + 8), (byte) -random.nextInt(2));
      default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
    }
    Files.write(file, bytes);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
