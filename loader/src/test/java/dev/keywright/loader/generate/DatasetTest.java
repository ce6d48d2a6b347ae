package dev.keywright.loader.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.run.Forecast;
import dev.keywright.modeler.run.Scale;
import dev.keywright.modeler.workload.Field;
import dev.keywright.testkit.RandomWorkloads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetTest {
  private static final Instant END = Instant.parse("2026-03-10T00:00:00Z");
  private static final Path EXAMPLES = Path.of("../examples");

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.list(EXAMPLES)) {
      return files.filter(file -> file.toString().endsWith(".yaml")).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2, 3, 10, 101})
  void should_keep_the_largest_and_the_typical_key_at_any_number_of_keys(long keys)
      throws Exception {
    Design chat = Designer.design(WorkloadReader.read(EXAMPLES.resolve("chat.yaml")));
    EntityRows messages =
        new Dataset(chat, new Scale(Duration.ofDays(2), keys, 1, END)).of("message");

    List<Long> sizes = groupSizes(messages, "conversation_id");

    assertThat(sizes).hasSize((int) keys).endsWith(10_000L);
    assertThat(sizes.get((sizes.size() - 1) / 2)).isEqualTo(40);
    assertThat(walk(messages))
        .allMatch(spot -> spot.micros() < END.toEpochMilli() * 1000)
        .allMatch(spot -> spot.micros() >= END.minus(Duration.ofDays(2)).toEpochMilli() * 1000);
  }

  @Test
  void should_give_a_second_volume_its_largest_key_too() throws Exception {
    EntityRows rows =
        dataset(
                """
                id: [id]
                columns: {id: uuid, room: uuid, author: text}
                volume:
                  - {per: [room], keys: 1M, typical: 20 rows, largest: 5000 rows}
                  - {per: [author], keys: 5M, typical: 4 rows, largest: 900 rows}
                """)
            .of("e");

    List<Long> authors = groupSizes(rows, "author");

    assertThat(groupSizes(rows, "room")).hasSize(50).endsWith(5000L);
    assertThat(authors.getLast()).isCloseTo(900, withinPercentage(1));
    assertThat(authors.get(authors.size() / 2)).isEqualTo(4);
  }

  @Test
  void should_not_repeat_a_pair_where_both_columns_have_volumes() throws Exception {
    EntityRows rows =
        dataset(
                """
                id: [room, author]
                columns: {room: int, author: int}
                volume:
                  - {per: [room], keys: 1M, typical: 20 rows, largest: 5000 rows}
                  - {per: [author], keys: 5M, typical: 4 rows, largest: 900 rows}
                """)
            .of("e");

    assertThat(new HashSet<>(values(rows, List.of("room", "author")))).hasSize((int) rows.rows());
  }

  @Test
  void should_make_the_same_rows_from_the_same_seed_only() throws Exception {
    Design chat = Designer.design(WorkloadReader.read(EXAMPLES.resolve("chat.yaml")));
    List<List<List<ByteBuffer>>> runs = new ArrayList<>();
    for (long seed : List.of(1, 1, 2)) {
      var dataset = new Dataset(chat, new Scale(Duration.ofHours(1), 5, seed, END));
      runs.add(values(dataset.of("message"), List.of("conversation_id", "message_id", "body")));
    }

    assertThat(runs.get(0)).isEqualTo(runs.get(1)).doesNotContainAnyElementsOf(runs.get(2));
  }

  @Property(seed = "1", tries = 25)
  void should_give_distinct_ids_and_existing_parents(@ForAll long seed) throws Exception {
    String yaml =
        RandomWorkloads.yaml("k", seed).replace("2M rows", "300 rows").replace("k/day", "0/day");
    Design design = Designer.design(WorkloadReader.read("generated.yaml", yaml));
    var dataset = new Dataset(design, new Scale(Duration.ofDays(3), 7, seed, END));
    EntityRows items = dataset.of("item");

    assertThat(new HashSet<>(values(items, items.entity().id()))).hasSize((int) items.rows());
    if (design.tables().stream().anyMatch(table -> !table.layout().joins().isEmpty())) {
      assertThat(values(dataset.of("owner"), List.of("owner_id")))
          .containsAll(new HashSet<>(values(items, List.of("owner_id"))));
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void should_keep_the_default_load_of_an_example_small(Path example) throws IOException {
    Design design = Designer.design(WorkloadReader.read(example));

    Scale scale = DefaultScale.of(design, null, null, 1, END);

    List<Forecast> forecasts = new Dataset(design, scale).forecasts(1, false);
    assertThat(forecasts.stream().mapToLong(Forecast::rows).sum()).isBetween(1L, 6_000_000L);
    assertThat(forecasts.stream().mapToDouble(Forecast::bytes).sum()).isLessThan(2e9);
  }

  private static Dataset dataset(String entity) {
    String yaml =
        "keyspace: k\nentities:\n  e:\n"
            + entity.indent(4)
            + "queries:\n  q: SELECT * FROM e WHERE room = ?\n";
    return new Dataset(
        Designer.design(WorkloadReader.read("test.yaml", yaml)),
        new Scale(Duration.ofDays(1), 50, 1, END));
  }

  private static List<Long> groupSizes(EntityRows rows, String column) throws InterruptedException {
    return values(rows, List.of(column)).stream()
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
        .values()
        .stream()
        .sorted()
        .toList();
  }

  private static List<List<ByteBuffer>> values(EntityRows rows, List<String> columns)
      throws InterruptedException {
    return walk(rows).stream()
        .map(spot -> Field.own(columns).stream().map(field -> rows.value(field, spot)).toList())
        .toList();
  }

  private static List<Spot> walk(EntityRows rows) throws InterruptedException {
    List<Spot> spots = new ArrayList<>();
    Tiles.walk(
        rows,
        new Tiles.Visitor() {
          @Override
          public void row(Spot spot) {
            spots.add(spot);
          }

          @Override
          public void endOfTile() {}
        });
    return spots;
  }
}
