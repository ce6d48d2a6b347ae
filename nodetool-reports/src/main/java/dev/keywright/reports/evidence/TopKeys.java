package dev.keywright.reports.evidence;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The keys with the greatest amounts, in bounded memory. A key that was dropped starts afresh. */
public final class TopKeys<K> {
  private final int capacity;
  private final Map<K, Amount> amounts = new LinkedHashMap<>();
  private long leastKept;

  /** Bytes or tombstones, with the partition's rows where they are known. */
  public record Amount(long value, @Nullable Long rows) {
    Amount greater(Amount other) {
      Amount greater = other.value > value ? other : this;
      return greater.rows != null
          ? greater
          : new Amount(greater.value, rows != null ? rows : other.rows);
    }

    Amount plus(Amount other) {
      return new Amount(
          Math.addExact(value, other.value),
          rows == null || other.rows == null ? null : Math.addExact(rows, other.rows));
    }
  }

  /** Keeps at least this many keys, and at most twice as many. */
  public TopKeys(int capacity) {
    this.capacity = capacity;
  }

  /** Another sighting of a partition, perhaps on another replica: the greater amount stands. */
  public void see(K key, Amount amount) {
    if (amount.value() >= leastKept) {
      merge(key, amount, Amount::greater);
    }
  }

  /** Another piece of a partition: the amounts add up. */
  public void add(K key, Amount amount) {
    merge(key, amount, Amount::plus);
  }

  /** The greatest first. */
  public List<Map.Entry<K, Amount>> entries() {
    return amounts.entrySet().stream()
        .sorted(
            Comparator.comparingLong((Map.Entry<K, Amount> entry) -> entry.getValue().value())
                .reversed())
        .limit(capacity)
        .map(entry -> Map.entry(entry.getKey(), entry.getValue()))
        .toList();
  }

  private void merge(K key, Amount amount, BinaryOperator<Amount> how) {
    amounts.merge(key, amount, how);
    if (amounts.size() > 2 * capacity) {
      List<Map.Entry<K, Amount>> kept = entries();
      leastKept = kept.get(capacity - 1).getValue().value();
      amounts.clear();
      kept.forEach(entry -> amounts.put(entry.getKey(), entry.getValue()));
    }
  }
}
