package dev.keywright.core.ring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RingTest {
  @Test
  void should_give_a_token_to_the_range_that_ends_at_it() {
    var ring =
        new Ring(Partitioner.MURMUR3, List.of(node("a", "dc", "r", 10), node("b", "dc", "r", 20)));

    assertThat(
            LongStream.of(5, 10, 11, 20, 21)
                .mapToObj(token -> ring.indexOf(new Token.Murmur3(token))))
        .containsExactly(0, 0, 1, 1, 0);
    assertThat(ring.ranges().getFirst().display()).isEqualTo("(20, 10]");
  }

  @Test
  void should_spread_replicas_over_racks_within_each_datacenter() {
    var ring =
        new Ring(
            Partitioner.MURMUR3,
            List.of(
                node("a", "east", "r1", 10),
                node("x", "west", "r1", 15),
                node("b", "east", "r1", 20),
                node("c", "east", "r1", 30),
                node("y", "west", "r1", 35),
                node("d", "east", "r2", 40)));

    assertThat(replicas(ring, Map.of("class", "NetworkTopologyStrategy", "east", "2", "west", "1")))
        .containsExactly("adx", "bdx", "bdy", "cdy", "day", "dax");
    assertThat(replicas(ring, Map.of("class", "NetworkTopologyStrategy", "east", "3")))
        .startsWith("abd", "bcd");
    assertThat(replicas(ring, Map.of("class", "SimpleStrategy", "replication_factor", "2")))
        .containsExactly("ax", "xb", "bc", "cy", "yd", "da");
  }

  @Test
  void should_not_guess_the_replicas_of_a_local_keyspace() {
    var ring = new Ring(Partitioner.MURMUR3, List.of(node("a", "dc", "r", 10)));

    assertThat(ring.replicas(new Replication(Map.of("class", "LocalStrategy")))).isEmpty();
  }

  @Property(tries = 200, seed = "4")
  void should_place_each_range_as_a_whole_walk_from_its_token_would(@ForAll long seed) {
    var random = new Random(seed);
    List<Node> nodes =
        IntStream.rangeClosed(0, random.nextInt(8))
            .mapToObj(i ->
                new Node(
                    "n" + i,
                    "dc",
                    "r" + random.nextInt(4),
                    random
                        .longs(1 + random.nextInt(4))
                        .<Token>mapToObj(Token.Murmur3::new)
                        .toList(),
                    true,
                    null,
                    null,
                    null))
            .toList();
    int factor = random.nextInt(7);
    var ring = new Ring(Partitioner.MURMUR3, nodes);

    List<List<Node>> placed = ring.replicas(Replication.ofFactor(factor)).orElseThrow();

    for (int first = 0; first < placed.size(); first++) {
      List<Node> clockwise = new ArrayList<>(ring.owners());
      Collections.rotate(clockwise, -first);
      Set<String> racks = new HashSet<>();
      long repeats = factor - nodes.stream().map(Node::rack).distinct().count();
      List<Node> expected = new ArrayList<>();
      for (Node node : clockwise) {
        if (expected.size() < factor
            && !expected.contains(node)
            && (racks.add(node.rack()) || repeats-- > 0)) {
          expected.add(node);
        }
      }
      assertThat(placed.get(first)).isEqualTo(expected);
    }
  }

  private static List<String> replicas(Ring ring, Map<String, String> options) {
    return ring.replicas(new Replication(options)).orElseThrow().stream()
        .map(nodes -> nodes.stream().map(Node::address).collect(Collectors.joining()))
        .toList();
  }

  private static Node node(String address, String datacenter, String rack, long token) {
    return new Node(
        address, datacenter, rack, List.of(new Token.Murmur3(token)), true, null, null, null);
  }
}
