package dev.keywright.core.measurement;

import dev.keywright.core.ring.TokenRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of a table the figures cover.
 *
 * @param share the part of the ring that was measured, from 0 to 1
 */
public record Coverage(double share, List<Gap> gaps) {
  public static final Coverage COMPLETE = new Coverage(1, List.of());

  /** Something that went unmeasured: a token range, a node, or what the reason names. */
  public record Gap(@Nullable TokenRange range, @Nullable String node, String reason) {}

  /** Whether anything went unmeasured. */
  public boolean partial() {
    return !gaps.isEmpty();
  }
}
