package dev.keywright.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** Mangled input ends in a verdict or an {@link InputException}, and in nothing else. */
@Tag("fuzz")
class InputsFuzzTest {
  private static final List<String> SAMPLES =
      Stream.of(
              "bundle/schema.cql",
              "bundle/nodes/127.0.0.2/logs/system.log",
              "bundle/nodes/127.0.0.1/nodetool/tablestats",
              "bundle/nodes/127.0.0.1/nodetool/tablehistograms",
              "bundle/nodes/127.0.0.1/nodetool/toppartitions",
              "bundle/nodes/127.0.0.1/nodetool/status",
              "bundle/nodes/127.0.0.1/nodetool/ring",
              "forms/describering",
              "forms/tablestats-human",
              "forms/tablestats.json",
              "forms/tablestats.yaml",
              "forms/sstablepartitions.csv")
          .map(name -> Reading.fixture("5.0/" + name))
          .toList();
  private static final List<String> PIECES =
      List.of(
          "",
          "0",
          "-1",
          "?",
          "NaN",
          "9223372036854775807",
          "99999999999999999999",
          "1e99",
          "1,5",
          "\n",
          " ",
          ":",
          ",",
          "\"",
          "'",
          "{",
          "}",
          "[",
          "&a",
          "*a",
          "!!x",
          "%s",
          "\\",
          "/",
          ".",
          "\0",
          "\n$ nodetool toppartitions a b 1\n",
          "\n$ nodetool -h\n");
  private static final Pattern WORD = Pattern.compile("-?[\\w.]+");

  @Property(tries = 600, seed = "1")
  void should_survive_mangled_text(@ForAll long seed) {
    var random = new Random(seed);
    var text = new StringBuilder();
    for (int i = random.nextInt(5); i >= 0; i--) {
      text.append(mangle(SAMPLES.get(random.nextInt(SAMPLES.size())), random));
    }
    judge(text.toString().getBytes(UTF_8));
  }

  @Property(tries = 300, seed = "2")
  void should_survive_mangled_archives(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    Map<String, byte[]> files =
        Map.of("nodes/10.0.0.1/x", SAMPLES.get(random.nextInt(SAMPLES.size())).getBytes(UTF_8));
    byte[] archive =
        List.of(
                BundlesTest.zip(files),
                BundlesTest.tar(files),
                BundlesTest.gzip(BundlesTest.tar(files)))
            .get(random.nextInt(3));
    for (int i = random.nextInt(6); i >= 0; i--) {
      archive[random.nextInt(Math.min(archive.length, random.nextBoolean() ? 60 : 600))] =
          (byte) random.nextInt();
    }
    judge(archive);
  }

  private static String mangle(String sample, Random random) {
    var text = new StringBuilder(sample);
    for (int edits = random.nextInt(12); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      Matcher word = WORD.matcher(text);
      String piece = PIECES.get(random.nextInt(PIECES.size()));
      if (random.nextInt(3) > 0 && word.find(at)) {
        text.replace(word.start(), word.end(), piece);
      } else {
        text.replace(at, at + random.nextInt(random.nextBoolean() ? 3 : 300), piece);
      }
    }
    return text.toString();
  }

  private static void judge(byte[] input) {
    try {
      assertThat(Reading.of(input).verdict().findings())
          .allSatisfy(finding -> assertThat(finding.message()).doesNotContain("NaN", "Infinity"));
    } catch (InputException refused) {
      assertThat(refused).message().startsWith("no usable input");
    }
  }
}
