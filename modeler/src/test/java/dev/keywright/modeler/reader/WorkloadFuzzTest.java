package dev.keywright.modeler.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.failure.InputException;
import dev.keywright.modeler.design.Designer;
import dev.keywright.testkit.RandomWorkloads;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;

/** A mangled workload ends in a design or an {@link InputException}, and in nothing else. */
@Tag("fuzz")
class WorkloadFuzzTest {
  private static final List<String> NOISE =
      List.of(
          "",
          "0",
          "1e99",
          "-1",
          "&a",
          "*a",
          "!!x",
          "'",
          "\"",
          "\"\"",
          "[]",
          "{}",
          "\t",
          "\0",
          "\"\\U9\"",
          "?",
          "\uD800",
          "none",
          "<<",
          "20 years",
          "1 ms");

  @Property(tries = 600, seed = "1")
  void should_design_or_explain(@ForAll long seed) {
    var random = new SplittableRandom(seed);
    String[] words = RandomWorkloads.yaml("ks", seed).split("\\b");
    for (int i = random.nextInt(1, 3); i > 0; i--) {
      int at = random.nextInt(words.length);
      words[at] =
          random.nextBoolean()
              ? NOISE.get(random.nextInt(NOISE.size()))
              : words[(at + 2 * random.nextInt(20)) % words.length];
    }

    try {
      assertThat(Designer.design(WorkloadReader.read("w.yaml", String.join("", words))).tables())
          .isNotEmpty();
    } catch (InputException e) {
      assertThat(e).hasMessageMatching("(?s)w\\.yaml:[1-9]\\d*: .+");
    }
  }
}
