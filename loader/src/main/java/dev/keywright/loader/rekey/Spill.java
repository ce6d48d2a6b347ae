package dev.keywright.loader.rekey;

import dev.keywright.core.failure.InputException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the parts of more partitions than fit in memory. Threads may share it. */
final class Spill implements AutoCloseable {
  /*
   * Parts are appended to a temporary file, 36 bytes each; it holds tokens and counts, and nothing
   * of the rows. Draining is a hybrid hash aggregation: the first partitions met are summed in
   * memory, and the others are dealt into 16 further files by four bits of their token, each of
   * which is drained in turn. Time is n log n, and memory is fixed.
   */
  private static final int BITS = 4;

  private final int capacity;
  private final int depth;
  private @Nullable Store store;
  private long parts;

  private record Store(FileChannel file, DataOutputStream out) {}

  /** Holds at most {@code capacity} partitions in memory, and only while it is drained. */
  Spill(int capacity) {
    this(capacity, 0);
  }

  private Spill(int capacity, int depth) {
    this.capacity = capacity;
    this.depth = depth;
  }

  synchronized void add(Piece part) {
    try {
      if (store == null) {
        store = open();
      }
      DataOutputStream out = store.out();
      out.writeLong(part.id);
      out.writeInt(part.range);
      out.writeDouble(part.overhead);
      out.writeLong(part.rows);
      out.writeDouble(part.rowBytes);
      parts++;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Hands over each partition once, whole, and deletes the file. */
  synchronized void drain(Consumer<Piece> whole) {
    List<Spill> rest =
        Stream.generate(() -> new Spill(capacity, depth + 1)).limit(1 << BITS).toList();
    try {
      if (store != null) {
        sum(store, rest).forEach(whole);
        close();
        rest.forEach(next -> next.drain(whole));
      }
    } catch (IOException e) {
      throw failure(e);
    } finally {
      rest.forEach(Spill::close);
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (store != null) {
        store.file().close();
        store = null;
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private Collection<Piece> sum(Store from, List<Spill> rest) throws IOException {
    from.out().flush();
    var in =
        new DataInputStream(
            new BufferedInputStream(Channels.newInputStream(from.file().position(0))));
    Map<Long, Piece> held = new HashMap<>();
    for (long i = 0; i < parts; i++) {
      var part = new Piece(in.readLong(), in.readInt(), in.readDouble());
      part.add(in.readLong(), in.readDouble());
      Piece earlier = held.get(part.id);
      if (earlier != null) {
        earlier.add(part.rows, part.rowBytes);
      } else if (held.size() < capacity) {
        held.put(part.id, part);
      } else {
        rest.get((int) (part.id >>> (depth * BITS)) & (rest.size() - 1)).add(part);
      }
    }
    return held.values();
  }

  private static Store open() throws IOException {
    FileChannel file =
        FileChannel.open(
            Files.createTempFile("keywright-rekey", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    return new Store(
        file, new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file))));
  }

  private static InputException failure(IOException cause) {
    return new InputException(
        "Cannot keep counts in %s: %s. Make room there, or set java.io.tmpdir."
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
