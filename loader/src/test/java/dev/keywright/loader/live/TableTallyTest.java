package dev.keywright.loader.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.executor.Sender;
import dev.keywright.loader.value.Numbers;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTallyTest {
  @Test
  void should_find_a_late_hot_key_among_more_keys_than_it_can_hold() {
    Table table =
        CqlParser.schema("t.cql", "CREATE TABLE k.t (p int PRIMARY KEY);").tables().getFirst();
    var node = new Node("n", "dc", "r", List.of(new Token.Murmur3(0)), true, null, null, null);
    var tally = new TableTally(table, new Ring(Partitioner.MURMUR3, List.of(node)), 1, 100);

    for (int key = 0; key < 10_000; key++) {
      tally.record(Numbers.of(key, 4), Sender.Access.READ, 1000, false);
      if (key >= 5000 && key % 5 == 0) {
        tally.record(Numbers.of(-1, 4), Sender.Access.WRITE, 9000, key == 5000);
      }
    }

    Traffic traffic = tally.traffic(Duration.ofSeconds(1), List.of(List.of(node)), 1);
    Traffic.Partition hottest = traffic.hottest().getFirst();
    assertThat(hottest.key().literals()).containsExactly("-1");
    assertThat(hottest.writes()).isBetween(1000 - hottest.error(), 1000L);
    assertThat(hottest.latency().mean()).isEqualTo(Duration.ofNanos(9000));
    assertThat(traffic.medianPartition()).isEqualTo(1);
    assertThat(traffic.nodes()).containsExactly(new Traffic.OfNode("n", 1000L, 10_000L));
  }
}
