package dev.keywright.cli;

import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads option values as the workload file writes them. */
final class Units {
  private Units() {}

  /** {@code 90d}. Every {@link Duration} option is read this way. */
  static final class Time implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return read(text, Durations::parse);
    }
  }

  /** {@code 100MiB}. */
  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return read(text, ByteSizes::parse);
    }
  }

  /** {@code 5k}. */
  static final class Count implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return Math.round(read(text, Counts::parse));
    }
  }

  /** {@code 5k/s}, or {@code 5k}. */
  static final class PerSecond implements ITypeConverter<Double> {
    @Override
    public Double convert(String text) {
      return read(text.replaceFirst("(?i)/s$", ""), Counts::parse);
    }
  }

  private static <T> T read(String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }
}
