package dev.keywright.core.ring;

import dev.keywright.core.cql.Literals;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A keyspace's replication options, as CQL states them: {@code class} and the factors. */
public record Replication(Map<String, String> options) {
  private static final String CLASS = "class";
  private static final String FACTOR = "replication_factor";

  /** NetworkTopologyStrategy with this many replicas in every datacenter. */
  public static Replication ofFactor(int replicas) {
    return new Replication(
        Map.of(CLASS, "NetworkTopologyStrategy", FACTOR, Integer.toString(replicas)));
  }

  /** The strategy's class name without its package. */
  public String strategy() {
    String name = options.getOrDefault(CLASS, "");
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** The replicas that SimpleStrategy keeps, or that a datacenter gets when it is not named. */
  public int factor() {
    return count(options.get(FACTOR));
  }

  /** The replicas that NetworkTopologyStrategy keeps in a datacenter. */
  public int factor(String datacenter) {
    return options.containsKey(datacenter) ? count(options.get(datacenter)) : factor();
  }

  /** The options as a CQL map, the class first. */
  public String cql() {
    return options.entrySet().stream()
        .sorted(
            Comparator.comparing(
                    (Map.Entry<String, String> option) -> !option.getKey().equals(CLASS))
                .thenComparing(Map.Entry::getKey))
        .map(option -> Literals.text(option.getKey()) + ": " + Literals.text(option.getValue()))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Reads {@code 3}, or {@code 3/1} with transient replicas; anything else is none. */
  private static int count(@Nullable String factor) {
    return factor != null && factor.matches("\\d{1,6}(/\\d+)?")
        ? Integer.parseInt(factor.replaceFirst("/.*", ""))
        : 0;
  }
}
