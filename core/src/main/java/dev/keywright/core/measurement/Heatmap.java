package dev.keywright.core.measurement;

import dev.keywright.core.ring.TokenRange;
import java.time.Duration;
import java.util.List;

/** Client requests by time and token: each frame has one count for each of the ranges. */
public record Heatmap(List<TokenRange> ranges, List<Frame> frames) {
  /** One slice of time, which began {@code offset} after the window opened. */
  public record Frame(Duration offset, Duration length, List<Long> writes, List<Long> reads) {}
}
