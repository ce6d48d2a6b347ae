package dev.keywright.reports.bundle;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.function.LongConsumer;

/** Reports the bytes that pass through it, ends on Ctrl-C, and leaves its source open. */
final class Meter extends InputStream {
  private final InputStream source;
  private final LongConsumer counter;

  Meter(InputStream source, LongConsumer counter) {
    this.source = source;
    this.counter = counter;
  }

  @Override
  public int read() throws IOException {
    int next = source.read();
    counter.accept(next < 0 ? 0 : 1);
    return next;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    int count = source.read(buffer, offset, length);
    counter.accept(Math.max(0, count));
    return count;
  }
}
