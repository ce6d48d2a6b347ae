package dev.keywright.loader.sstable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderLayoutTest {
  private static final String TABLE = "shop/orders-" + "0a".repeat(16);

  @TempDir Path root;
  private Path one;
  private Path three;

  @BeforeEach
  void findSamples() throws Exception {
    one = Samples.of(Samples.Format.NB_5_0).compacted("LZ4");
    three = Samples.of(Samples.Format.NB_5_0).spread("LZ4");
  }

  @Test
  void should_leave_out_snapshots_backups_indexes_and_system_tables() throws Exception {
    Path table = Samples.copy(one, root.resolve(TABLE));
    Samples.copy(three, table.resolve("snapshots/tag"));
    Samples.copy(three, table.resolve("backups"));
    Samples.copy(three, table.resolve(".orders_idx"));
    Samples.copy(three, root.resolve("system/local-" + "0b".repeat(16)));
    Files.createSymbolicLink(root.resolve("loop"), root);

    assertThat(Samples.sizes(root, table)).isEqualTo(Samples.sizes(one));
    assertThat(Samples.measure(1, table.resolve("backups")).tables())
        .extracting(measured -> measured.name().dotted())
        .containsExactly("shop.orders");
  }

  @Test
  void should_count_a_replicated_partition_once_at_its_largest() throws Exception {
    Samples.copy(one, root.resolve("node1/data/" + TABLE));
    Samples.copy(three, root.resolve("node2/data/" + TABLE));

    Measurement measurement = Samples.measure(1000, root);

    Sizes sizes = measurement.tables().getFirst().sizes();
    assertThat(sizes)
        .usingRecursiveComparison()
        .ignoringFields("countCertainty", "byteCertainty")
        .isEqualTo(Samples.sizes(three));
    assertThat(sizes.byteCertainty()).isEqualTo(Certainty.ESTIMATE);
    assertThat(measurement.notes())
        .singleElement()
        .asString()
        .contains("2 folders", "40 partitions");
  }

  @Test
  void should_keep_a_recreated_table_apart_from_its_namesake() throws Exception {
    Samples.copy(one, root.resolve(TABLE));
    Samples.copy(three, root.resolve("shop/orders-" + "0b".repeat(16)));

    assertThat(Samples.measure(1, root).tables())
        .extracting(measured -> measured.sizes().bytes())
        .containsExactly(Samples.sizes(one).bytes(), Samples.sizes(three).bytes());
  }

  @Test
  void should_count_the_inputs_of_a_compaction_until_it_commits_and_then_its_output()
      throws Exception {
    Path table = Samples.copy(three, root.resolve(TABLE));
    String output = prefix(Samples.file(one, "Data.db"));
    var records = new StringBuilder();
    for (Path file : Samples.files(table)) {
      if (file.toString().endsWith("Data.db")) {
        String type = prefix(file).equals(output) ? "ADD" : "REMOVE";
        records.append(type + ":[/elsewhere/" + prefix(file) + ",0,8][123]\n");
      }
    }
    Path log = Files.writeString(table.resolve("nb_txn_compaction_1-2.log"), records);

    Sizes unfinished = Samples.sizes(table);
    Files.writeString(log, "COMMIT:[,0,0][2613697770]\n", StandardOpenOption.APPEND);

    assertThat(unfinished.bytes())
        .isEqualTo(Samples.sizes(three).bytes() - Samples.sizes(one).bytes());
    assertThat(Samples.sizes(table)).isEqualTo(Samples.sizes(one));
  }

  @Test
  void should_point_to_the_snapshots_when_there_is_nothing_else() throws Exception {
    Samples.copy(one, root.resolve(TABLE + "/snapshots/tag"));

    assertThatThrownBy(() -> Samples.sizes(root))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(TABLE + "/snapshots");
  }

  @Test
  void should_name_a_path_that_is_no_folder() {
    assertThatThrownBy(() -> Samples.sizes(root.resolve("typo")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("typo: no such folder");
  }

  @Test
  void should_refuse_a_format_that_it_does_not_know() throws Exception {
    Files.writeString(root.resolve("shop-orders-ka-1-Data.db"), "old");

    assertThatThrownBy(() -> Samples.sizes(root))
        .hasMessageContaining("ka-1-Data.db is not in a format of Cassandra 3.0 to 5.0");
  }

  private static String prefix(Path dataFile) {
    return dataFile.getFileName().toString().replace("Data.db", "");
  }
}
