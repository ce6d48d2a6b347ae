package dev.keywright.core.ring;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Places replicas as Cassandra does: clockwise from a token, repeating a rack only as often as
 * there are more replicas than racks.
 *
 * <p>A walk that starts one token earlier can gain no node but that token's owner. So only one walk
 * goes round the ring, and each other chooses among its owner and the replicas of the next range.
 *
 * @param member the nodes that may be chosen, such as those of one datacenter
 */
record ReplicaWalk(Predicate<Node> member, Function<Node, String> rack, int factor) {

  /** The replicas of each range, given the ranges' owners in token order. */
  List<List<Node>> fromEach(List<Node> owners) {
    List<Node> members = owners.stream().filter(member).toList();
    long repeats = factor - members.stream().map(rack).distinct().count();
    List<List<Node>> replicas = new ArrayList<>(owners.size());
    List<Node> next = choose(members, repeats);
    for (int i = owners.size() - 1; i >= 0; i--) {
      if (member.test(owners.get(i))) {
        List<Node> clockwise = new ArrayList<>(next.size() + 1);
        clockwise.add(owners.get(i));
        clockwise.addAll(next);
        next = choose(clockwise, repeats);
      }
      replicas.add(next);
    }
    Collections.reverse(replicas);
    return replicas;
  }

  private List<Node> choose(List<Node> clockwise, long repeats) {
    List<Node> chosen = new ArrayList<>();
    long repeated = 0;
    for (int i = 0; i < clockwise.size() && chosen.size() < factor; i++) {
      Node node = clockwise.get(i);
      if (!shares(node, chosen, Node::address)
          && (!shares(node, chosen, rack) || repeated++ < repeats)) {
        chosen.add(node);
      }
    }
    return List.copyOf(chosen);
  }

  private static boolean shares(Node node, List<Node> others, Function<Node, String> trait) {
    for (int i = 0; i < others.size(); i++) {
      if (trait.apply(others.get(i)).equals(trait.apply(node))) {
        return true;
      }
    }
    return false;
  }
}
