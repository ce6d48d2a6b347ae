package dev.keywright.reports.evidence;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * One value for each node. A node that is named twice keeps its later value. Outputs whose node is
 * uncertain count as different nodes unless they are equal, which makes them copies.
 */
final class ByNode<T> {
  private final BinaryOperator<T> later;
  private final Map<String, T> values = new LinkedHashMap<>();
  private final Set<T> seen = new HashSet<>();
  private final Map<String, Integer> uses = new HashMap<>();

  ByNode(BinaryOperator<T> later) {
    this.later = later;
  }

  void add(Reporter reporter, T value) {
    boolean fresh = seen.add(value);
    if (reporter.certain()) {
      values.merge(reporter.name(), value, later);
    } else if (fresh) {
      int use = uses.merge(reporter.name(), 1, Integer::sum);
      values.merge(use == 1 ? reporter.name() : reporter.name() + " #" + use, value, later);
    }
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** The values under the nodes' addresses, where those are known. */
  Map<String, T> byAddress(UnaryOperator<String> address) {
    Map<String, T> result = new LinkedHashMap<>();
    values.forEach((name, value) -> result.merge(address.apply(name), value, later));
    return result;
  }
}
