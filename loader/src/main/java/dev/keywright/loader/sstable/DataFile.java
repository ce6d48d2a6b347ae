package dev.keywright.loader.sstable;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Data.db as a row of checksummed chunks, each of which holds the same number of bytes but the
 * last.
 *
 * <p>A compressed file is described by CompressionInfo.db: compressor, options, chunk length, from
 * 4.0 on the size from which a chunk is stored as it is, the length of the data, and the offset of
 * each chunk. Its chunks end with their CRC-32. An uncompressed file has CRC.db: the chunk length,
 * then each chunk's CRC-32. Either kind may end with empty chunks.
 */
final class DataFile {
  private static final int MAX_CHUNK = 1 << 26;

  private record Compression(String compressor, int storedFrom) {}

  private final Component data;
  private final Component guide;
  private final @Nullable Compression compression;
  private final int chunkLength;
  private final long length;
  private final long chunks;
  private final long tableStart;

  private DataFile(
      Component data,
      Component guide,
      @Nullable Compression compression,
      int chunkLength,
      long length,
      long tableStart) {
    this.data = data;
    this.guide = guide;
    this.compression = compression;
    this.chunkLength = chunkLength;
    this.length = length;
    this.tableStart = tableStart;
    this.chunks = (guide.length() - tableStart) / (compression == null ? 4 : 8);
    if (chunkLength < 1 || chunkLength > MAX_CHUNK || length < 1 || lastChunk() >= chunks) {
      throw disagreement();
    }
  }

  static DataFile compressed(Component data, Component info, Descriptor name) {
    var in = new ComponentReader(info, ComponentReader.PAGE);
    String compressor = in.readText(in.readShort());
    for (long strings = 2L * in.readInt(); strings > 0; strings--) {
      in.skip(in.readShort());
    }
    int chunkLength = in.readInt();
    var compression =
        new Compression(compressor, name.isBefore4() ? Integer.MAX_VALUE : in.readInt());
    long length = in.readLong();
    if (in.readInt() * 8L != info.length() - in.position()) {
      throw info.damaged("it does not list as many chunks as it counts");
    }
    return new DataFile(data, info, compression, chunkLength, length, in.position());
  }

  static DataFile plain(Component data, Component checksums) {
    int chunkLength = new ComponentReader(checksums, ComponentReader.PAGE).readInt();
    return new DataFile(data, checksums, null, chunkLength, data.length(), Integer.BYTES);
  }

  /** The uncompressed length, at which the last partition ends. */
  long length() {
    return length;
  }

  int chunkLength() {
    return chunkLength;
  }

  /**
   * Confirms the length, which no checksum guards. The compression ratio in the statistics usually
   * does so without any read; otherwise the end of the data does.
   */
  void confirmLength(double compressionRatio) {
    if (!data.exists() || (double) (data.length() - 4 * chunks) / length == compressionRatio) {
      return;
    }
    byte[] buffer = new byte[chunkLength];
    for (long chunk = lastChunk(); chunk < chunks; chunk++) {
      read(chunk, buffer);
    }
  }

  /** Fills the buffer with the bytes that a chunk holds. */
  void read(long chunk, byte[] buffer) {
    int expected = (int) Math.max(0, Math.min(chunkLength, length - chunk * chunkLength));
    if (compression == null) {
      data.read(Math.min(length, chunk * chunkLength), buffer, expected);
      verify(chunk, buffer, expected, tableEntry(chunk, Integer.BYTES).getInt());
      return;
    }
    long start = tableEntry(chunk, Long.BYTES).getLong();
    long end = chunk + 1 < chunks ? tableEntry(chunk + 1, Long.BYTES).getLong() : data.length();
    if (start < 0 || end < start || end - start < 4 || end - start > 2L * chunkLength + 1024) {
      throw disagreement();
    }
    byte[] stored = new byte[(int) (end - start)];
    data.read(start, stored, stored.length);
    int size = stored.length - Integer.BYTES;
    verify(chunk, stored, size, ByteBuffer.wrap(stored).getInt(size));
    if (size >= compression.storedFrom && size >= expected) {
      System.arraycopy(stored, 0, buffer, 0, expected);
    } else if (decompress(compression.compressor, stored, size, buffer) != expected) {
      throw disagreement();
    }
  }

  private UnreadableFileException disagreement() {
    String other = compression == null ? "CRC.db" : "CompressionInfo.db";
    return data.unreadable("does not fit its " + other + ": one of them is truncated or corrupt");
  }

  UnreadableFileException endsBefore(long position) {
    return data.unreadable("has no byte " + position + ": it or its index is truncated or corrupt");
  }

  private int decompress(String compressor, byte[] stored, int size, byte[] buffer) {
    try {
      return Compressors.decompress(compressor, stored, size, buffer);
    } catch (IOException e) {
      throw data.unreadable("cannot be decompressed: " + e.getMessage());
    }
  }

  private long lastChunk() {
    return (length - 1) / chunkLength;
  }

  private ByteBuffer tableEntry(long chunk, int width) {
    byte[] entry = new byte[width];
    guide.read(tableStart + chunk * width, entry, width);
    return ByteBuffer.wrap(entry);
  }

  private void verify(long chunk, byte[] bytes, int count, int recorded) {
    var checksum = new CRC32();
    checksum.update(bytes, 0, count);
    if ((int) checksum.getValue() != recorded) {
      throw data.damaged("the checksum of chunk " + chunk + " does not match");
    }
  }
}
