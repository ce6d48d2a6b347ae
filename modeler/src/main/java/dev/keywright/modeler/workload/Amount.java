package dev.keywright.modeler.workload;

import java.time.Duration;

/** The rows of one group: a stream that never ends, or a count that does not grow. */
public sealed interface Amount {
  /** The rows that the group gains in this time, or holds at any time. */
  double rowsIn(Duration time);

  /** This amount, scaled. */
  Amount times(double factor);

  /** A sustained rate of new rows. */
  record Rate(double perSecond) implements Amount {
    @Override
    public double rowsIn(Duration time) {
      return perSecond * (time.getSeconds() + time.getNano() / 1e9);
    }

    @Override
    public Amount times(double factor) {
      return new Rate(perSecond * factor);
    }
  }

  /** A bounded number of rows. */
  record Rows(double count) implements Amount {
    @Override
    public double rowsIn(Duration time) {
      return count;
    }

    @Override
    public Amount times(double factor) {
      return new Rows(count * factor);
    }
  }
}
