package dev.keywright.loader.generate;

import dev.keywright.modeler.workload.Volume;
import org.jspecify.annotations.Nullable;

/**
 * One generated row, from which each of its values follows.
 *
 * @param key its key in the leading volume; 0 is the largest
 * @param index its number among that key's rows
 * @param serial its number among all the entity's rows
 * @param micros when it happened
 * @param other a volume that does not lead, in which it is made to have {@code otherKey}
 */
public record Spot(
    long key, long index, long serial, long micros, @Nullable Volume other, long otherKey) {
  /** A row whose keys in the other volumes follow from its serial. */
  public Spot(long key, long index, long serial, long micros) {
    this(key, index, serial, micros, null, 0);
  }

  /** This row, moved to a key of a volume that does not lead. */
  public Spot onKeyOf(Volume volume, long number) {
    return new Spot(key, index, serial, micros, volume, number);
  }
}
