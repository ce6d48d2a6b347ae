package dev.keywright.core.ring;

/**
 * The tokens above {@code start}, up to and including {@code end}.
 *
 * <p>A range whose end is not above its start wraps: (90, 10] holds 95 and 5. So (7, 7] is the
 * whole ring, and (90, minimum] is everything above 90. No range is empty.
 */
public record TokenRange(Token start, Token end) {
  /** Whether the range runs over the top of the ring. */
  public boolean wraps() {
    return start.compareTo(end) >= 0;
  }

  /** Whether the token lies in this range. */
  public boolean contains(Token token) {
    boolean aboveStart = token.compareTo(start) > 0;
    boolean upToEnd = token.compareTo(end) <= 0;
    return wraps() ? aboveStart || upToEnd : aboveStart && upToEnd;
  }

  /** The range for a reader: {@code (start, end]}. */
  public String display() {
    return "(" + start.text() + ", " + end.text() + "]";
  }
}
