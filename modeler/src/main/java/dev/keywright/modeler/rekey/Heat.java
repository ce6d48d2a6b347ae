package dev.keywright.modeler.rekey;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.schema.TableName;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The requests each second on a table's most written and most read partitions.
 *
 * @param partial whether some nodes went uncounted, so that a hotter partition may exist
 */
public record Heat(double writesPerSecond, double readsPerSecond, boolean partial) {
  /**
   * The heat of a table in a saved measurement.
   *
   * @throws InputException if that holds no traffic by partition for the table
   */
  public static Heat in(Measurement measurement, TableName table) {
    return measurement.tables().stream()
        .filter(next -> next.name().equals(table))
        .flatMap(next -> of(next.traffic()).stream())
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                "The measurement has no traffic by partition for %s. Take one with: keywright measure %<s --traffic 30s --output FILE.json"
                    .formatted(table.dotted())));
  }

  /** Empty if the measurement has no window, or cannot tell which partitions were written. */
  public static Optional<Heat> of(@Nullable Traffic traffic) {
    if (traffic == null || traffic.window() == null || traffic.window().toMillis() == 0) {
      return Optional.empty();
    }
    boolean idle = Objects.equals(traffic.writes(), 0L);
    if (!idle && traffic.hottest().stream().allMatch(partition -> partition.writes() == null)) {
      return Optional.empty();
    }
    double seconds = traffic.window().toMillis() / 1e3;
    return Optional.of(
        new Heat(
            most(traffic, Traffic.Partition::writes) / seconds,
            most(traffic, Traffic.Partition::reads) / seconds,
            traffic.coverage().partial()));
  }

  private static long most(Traffic traffic, Function<Traffic.Partition, @Nullable Long> count) {
    return traffic.hottest().stream()
        .mapToLong(partition -> Objects.requireNonNullElse(count.apply(partition), 0L))
        .max()
        .orElse(0);
  }
}
