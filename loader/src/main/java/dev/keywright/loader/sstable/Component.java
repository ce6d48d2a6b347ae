package dev.keywright.loader.sstable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * One file of an SSTable, open for reading by any number of threads. It stays readable if a
 * compaction deletes it. A file that is absent fails only when it is read.
 */
final class Component implements AutoCloseable {
  private final Path path;
  private final @Nullable FileChannel channel;
  private final long length;

  private Component(Path path, @Nullable FileChannel channel, long length) {
    this.path = path;
    this.channel = channel;
    this.length = length;
  }

  static Component open(Path path) {
    // Opening a named pipe would wait for ever.
    if (!Files.isRegularFile(path)) {
      return new Component(path, null, 0);
    }
    try {
      FileChannel channel = FileChannel.open(path, StandardOpenOption.READ);
      return new Component(path, channel, channel.size());
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  boolean exists() {
    return channel != null;
  }

  long length() {
    channel();
    return length;
  }

  /** Fills the start of an array with {@code count} bytes from a position in the file. */
  void read(long position, byte[] target, int count) {
    if (position < 0 || count > length() - position) {
      throw truncated();
    }
    ByteBuffer buffer = ByteBuffer.wrap(target, 0, count);
    try {
      while (buffer.hasRemaining()) {
        if (channel().read(buffer, position + buffer.position()) < 0) {
          throw truncated();
        }
      }
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  UnreadableFileException truncated() {
    return damaged("it ends too early, at byte " + length);
  }

  UnreadableFileException damaged(String evidence) {
    return unreadable("is truncated or corrupt: " + evidence);
  }

  UnreadableFileException unreadable(String problem) {
    return new UnreadableFileException(path, problem);
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private FileChannel channel() {
    if (channel == null) {
      throw failure(path, new NoSuchFileException(path.toString()));
    }
    return channel;
  }

  /** An interrupt closes the channel, which says nothing about the file. */
  private static RuntimeException failure(Path path, IOException cause) {
    return cause instanceof ClosedChannelException
        ? new CancellationException()
        : new UnreadableFileException(path, cause);
  }
}
