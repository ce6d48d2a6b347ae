package dev.keywright.modeler.predict;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;

/** One quantity, such as writes, as it lies on a ring: a few heavy keys over an even rest. */
final class Spread {
  /*
   * Which nodes a key lands on depends on tokens that a design cannot know. So the heaviest keys are
   * thrown on the ring many times, from a fixed seed, each throw's node loads are sorted, and the
   * loads of each rank are averaged. Nodes own equal shares, and a partition's replicas are
   * neighbours.
   */
  private static final int THROWS = 32;
  private static final int HEAVIEST = 100;

  /** So many partitions that they fall evenly. */
  static final int COUNTLESS = 1000;

  /** A key's load, shared equally by its partitions. */
  private record Lump(double load, int partitions) {}

  private final List<Lump> lumps = new ArrayList<>();
  private double even;

  void addEven(double load) {
    even += load;
  }

  void addKey(double load, int partitions) {
    if (partitions >= COUNTLESS) {
      even += load;
    } else if (load > 0) {
      lumps.add(new Lump(load, partitions));
    }
  }

  /**
   * The load of each node, the busiest first, when each of the replicas bears {@code borne} of it.
   */
  List<Double> overNodes(int nodes, int replicas, double borne) {
    lumps.sort(Comparator.comparingDouble(lump -> -lump.load));
    List<Lump> heavy = lumps.subList(0, Math.min(HEAVIEST, lumps.size()));
    double rest = even + lumps.stream().skip(HEAVIEST).mapToDouble(Lump::load).sum();
    var random = new SplittableRandom(1);
    double[] ranks = new double[nodes];
    for (int n = 0; n < THROWS; n++) {
      double[] owned = new double[nodes];
      for (Lump lump : heavy) {
        for (int i = 0; i < lump.partitions; i++) {
          owned[random.nextInt(nodes)] += lump.load / lump.partitions;
        }
      }
      double[] held = held(owned, replicas);
      Arrays.sort(held);
      for (int rank = 0; rank < nodes; rank++) {
        ranks[rank] += held[nodes - 1 - rank] / THROWS;
      }
    }
    return Arrays.stream(ranks)
        .map(load -> (load + rest * replicas / nodes) * borne)
        .boxed()
        .toList();
  }

  /** What each node holds: its own range and those of the replicas before it. */
  private static double[] held(double[] owned, int replicas) {
    double[] held = new double[owned.length];
    for (int node = 0; node < owned.length; node++) {
      for (int i = 0; owned[node] > 0 && i < replicas; i++) {
        held[(node + i) % owned.length] += owned[node];
      }
    }
    return held;
  }
}
