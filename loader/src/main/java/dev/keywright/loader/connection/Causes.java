package dev.keywright.loader.connection;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** A failure with all that led to it, the first cause last. */
public record Causes(List<Throwable> all) {

  /** Includes what was suppressed, as that is where the driver puts why it could not connect. */
  public static Causes of(Throwable failure) {
    Stream<Throwable> chain = Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    return new Causes(Stream.concat(Stream.of(failure.getSuppressed()), chain).toList());
  }

  /** Whether one of them is of this kind. */
  public boolean include(Class<? extends Throwable> kind) {
    return all.stream().anyMatch(kind::isInstance);
  }

  /** What the first cause says. */
  public String detail() {
    return message(all.getLast());
  }

  static String message(Throwable failure) {
    return Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
  }
}
