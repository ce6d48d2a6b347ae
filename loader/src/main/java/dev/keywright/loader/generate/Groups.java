package dev.keywright.loader.generate;

import dev.keywright.modeler.predict.Skew;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The keys of one volume and the rows of each. Key 0 is the largest, the median key is the typical
 * one, and every key has a row. Rows are numbered through all keys: these are their serials.
 *
 * <p>Keys of equal size are kept as one run, so memory grows with the square root of the rows.
 */
final class Groups {
  final long keys;
  final Skew skew;
  private final double largest;
  private final long[] firstKeys;
  private final long[] firstSerials;

  Groups(long keys, double typical, double largest) {
    this.keys = keys;
    this.largest = largest;
    // An even number of keys has no middle one, so take the smaller of the two.
    skew = new Skew(keys, Skew.of(keys | 1, largest > 0 ? typical / largest : 1).exponent());
    LongStream.Builder runs = LongStream.builder();
    LongStream.Builder serials = LongStream.builder();
    long serial = 0;
    long key = 0;
    while (key < keys) {
      runs.add(key);
      serials.add(serial);
      long next = firstSmallerThan(key);
      serial += (next - key) * rows(key);
      key = next;
    }
    firstKeys = runs.build().toArray();
    firstSerials = serials.add(serial).build().toArray();
  }

  long rows() {
    return firstSerials[firstKeys.length];
  }

  long rows(long key) {
    return Math.max(1, Math.round(largest * skew.share(key + 1.0)));
  }

  long firstSerial(long key) {
    int run = runOf(firstKeys, key);
    return firstSerials[run] + (key - firstKeys[run]) * rowsInRun(run);
  }

  long keyOf(long serial) {
    int run = runOf(firstSerials, serial);
    return firstKeys[run] + (serial - firstSerials[run]) / rowsInRun(run);
  }

  private long rowsInRun(int run) {
    long end = run + 1 < firstKeys.length ? firstKeys[run + 1] : keys;
    return (firstSerials[run + 1] - firstSerials[run]) / (end - firstKeys[run]);
  }

  private long firstSmallerThan(long key) {
    long rows = rows(key);
    return Search.first(key + 1, keys, other -> rows(other) < rows);
  }

  private static int runOf(long[] firsts, long value) {
    int found = Arrays.binarySearch(firsts, value);
    return found >= 0 ? found : -found - 2;
  }
}
