package dev.keywright.loader.sstable;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** One thread's buffered view of a {@link Component}. Numbers are big-endian. */
final class ComponentReader {
  /** A buffer for reading here and there. It is the page size of BTI's tries. */
  static final int PAGE = 4096;

  /** A buffer for reading straight through. */
  static final int RUN = 8 * PAGE;

  private static final int MAX_FIELD = 1 << 20;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  /** Spare bytes at the end of the buffer, so that any number can be loaded as a whole word. */
  private static final int SLACK = Long.BYTES;

  private final Component file;
  private final long length;
  private byte[] buffer;
  private long start;
  private int at;
  private int limit;

  ComponentReader(Component file, int bufferSize) {
    this.file = file;
    this.length = file.length();
    this.buffer = new byte[bufferSize + SLACK];
  }

  long position() {
    return start + at;
  }

  boolean atEnd() {
    return start + at == length;
  }

  void seek(long position) {
    if (position >= start && position <= start + limit) {
      at = (int) (position - start);
    } else if (position < 0 || position > length) {
      throw file.damaged("it refers to a place outside its " + length + " bytes");
    } else {
      start = position;
      at = 0;
      limit = 0;
    }
  }

  void skip(long count) {
    if (count < 0) {
      throw file.damaged("negative length before byte " + position());
    }
    seek(position() + count);
  }

  int readByte() {
    require(1);
    return buffer[at++] & 0xFF;
  }

  int readShort() {
    require(2);
    at += 2;
    return (buffer[at - 2] & 0xFF) << 8 | (buffer[at - 1] & 0xFF);
  }

  int readInt() {
    return (int) readUnsigned(Integer.BYTES);
  }

  long readLong() {
    return readUnsigned(Long.BYTES);
  }

  /** Reads a number of one to eight bytes. */
  long readUnsigned(int bytes) {
    require(bytes);
    long value = (long) WORDS.get(buffer, at) >>> (Byte.SIZE * (Long.BYTES - bytes));
    at += bytes;
    return value;
  }

  /**
   * Reads Cassandra's unsigned vint, whose first byte has a leading one bit for each further one.
   */
  long readVint() {
    int first = readByte();
    if (first < 0x80) {
      return first;
    }
    int further = Integer.numberOfLeadingZeros(~first << 24);
    return (long) (first & (0xFF >> further)) << (Byte.SIZE * further) | readUnsigned(further);
  }

  void read(byte[] target, int count) {
    require(count);
    System.arraycopy(buffer, at, target, 0, count);
    at += count;
  }

  String readText(long bytes) {
    if (bytes < 0 || bytes > MAX_FIELD) {
      throw file.damaged("impossible length before byte " + position());
    }
    byte[] text = new byte[(int) bytes];
    read(text, text.length);
    return new String(text, UTF_8);
  }

  private void require(int count) {
    if (limit - at < count) {
      fill(count);
    }
  }

  /** Loads whole pages, so that stepping back within a page of a trie costs no read. */
  private void fill(int count) {
    long position = position();
    if (count > length - position) {
      throw file.truncated();
    }
    start = position & -PAGE;
    at = (int) (position - start);
    if (buffer.length < at + count + SLACK) {
      buffer = new byte[at + count + SLACK];
    }
    limit = (int) Math.min(buffer.length - SLACK, length - start);
    file.read(start, buffer, limit);
  }
}
