package dev.keywright.core.measurement;

import org.jspecify.annotations.Nullable;

/** An interval of bytes, both ends included. Equal ends are one figure; a null end is open. */
public record Bounds(long atLeast, @Nullable Long atMost) {
  /** The interval that holds one value. */
  public static Bounds exactly(long bytes) {
    return new Bounds(bytes, bytes);
  }
}
