package dev.keywright.core.measurement;

import dev.keywright.core.key.PartitionKey;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The tombstones that reads met or that partitions hold.
 *
 * @param warnings how many tombstone warnings the logs hold
 * @param worst the most first
 */
public record Tombstones(
    Source source,
    @Nullable Double meanPerRead,
    @Nullable Long mostPerRead,
    @Nullable Long warnings,
    List<Partition> worst) {
  /** A partition and the tombstones in it. */
  public record Partition(PartitionKey key, long tombstones) {}

  Tombstones withKeys(UnaryOperator<PartitionKey> replace) {
    List<Partition> listed =
        worst.stream()
            .map(one -> new Partition(replace.apply(one.key()), one.tombstones()))
            .toList();
    return new Tombstones(source, meanPerRead, mostPerRead, warnings, listed);
  }
}
