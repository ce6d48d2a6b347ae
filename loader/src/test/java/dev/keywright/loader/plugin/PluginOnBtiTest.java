package dev.keywright.loader.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.sandbox.Node;
import dev.keywright.sandbox.Sandbox;
import dev.keywright.testkit.TestClusters;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Cassandra 5.0 as its cassandra_latest.yaml sets it up: BTI SSTables, off-heap trie memtables. */
class PluginOnBtiTest extends PluginContract {
  private Sandbox cluster;

  @Override
  Node startNode() throws InterruptedException {
    cluster =
        TestClusters.cassandra50()
            .everyNode(settings ->
                settings
                    .plugin(TestClusters.pluginJar().orElseThrow())
                    .yaml("storage_compatibility_mode", "NONE")
                    .yaml("sstable", "{selected_format: bti}")
                    .yaml("memtable", "{configurations: {default: {class_name: TrieMemtable}}}")
                    .yaml("memtable_allocation_type", "offheap_objects"))
            .start();
    return cluster.node(0);
  }

  @Override
  void stopNode() {
    cluster.close();
  }

  @Test
  void should_refuse_a_ninth_running_window_and_admit_it_once_one_has_stopped() {
    String start = "SELECT * FROM keywright.start_window WHERE window_name = 'w%d' AND seconds = 9";
    String stop = "SELECT * FROM keywright.stop_window WHERE window_name = 'w%d'";
    try {
      IntStream.range(0, 8).forEach(i -> session.execute(start.formatted(i)));
      assertThatThrownBy(() -> session.execute(start.formatted(8)))
          .hasMessageContaining("8 windows are running already");

      session.execute(stop.formatted(0));
      assertThat(session.execute(start.formatted(8)).one().getBoolean("running")).isTrue();
    } finally {
      IntStream.rangeClosed(0, 8).forEach(i -> session.execute(stop.formatted(i)));
    }
  }
}
