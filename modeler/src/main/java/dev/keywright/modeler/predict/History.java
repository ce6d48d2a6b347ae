package dev.keywright.modeler.predict;

import dev.keywright.modeler.bucket.Width;
import java.time.Duration;
import java.time.Instant;

/** The stretch of time over which rows have been written, up to {@code end}. */
public record History(Instant end, Duration length) {
  /** The longest part of this history that falls in one bucket. */
  Duration longestIn(Width width) {
    long to = end.toEpochMilli();
    long from = to - length.toMillis();
    long longest = 0;
    for (long index = width.index(from);
        width.start(index) < to && longest < width.longest().toMillis();
        index++) {
      long part = Math.min(to, width.start(index + 1)) - Math.max(from, width.start(index));
      longest = Math.max(longest, part);
    }
    return Duration.ofMillis(longest);
  }
}
