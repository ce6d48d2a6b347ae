package dev.keywright.loader.sstable;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/** Undoes the compressors that Cassandra ships. */
final class Compressors {
  /** Cassandra puts the uncompressed length before an LZ4 block. */
  private static final int LZ4_HEADER = 4;

  private Compressors() {}

  /** Decompresses the first {@code size} bytes of a chunk and returns how many they became. */
  static int decompress(String className, byte[] chunk, int size, byte[] target)
      throws IOException {
    try {
      return switch (className.substring(className.lastIndexOf('.') + 1)) {
        case "LZ4Compressor" ->
            LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(chunk, LZ4_HEADER, size - LZ4_HEADER, target, 0);
        case "ZstdCompressor" ->
            (int) Zstd.decompressByteArray(target, 0, target.length, chunk, 0, size);
        case "SnappyCompressor" -> unsnap(chunk, size, target);
        case "DeflateCompressor" -> inflate(chunk, size, target);
        case "NoopCompressor" -> {
          System.arraycopy(chunk, 0, target, 0, size);
          yield size;
        }
        default -> throw new IOException("its compressor " + className + " is not supported");
      };
    } catch (DataFormatException | RuntimeException malformed) {
      throw new IOException("a chunk is malformed", malformed);
    }
  }

  /** Snappy's native code does not check that the result fits. */
  private static int unsnap(byte[] chunk, int size, byte[] target) throws IOException {
    if (Integer.compareUnsigned(Snappy.uncompressedLength(chunk, 0, size), target.length) > 0) {
      throw new IOException("a chunk is longer than stated");
    }
    return Snappy.uncompress(chunk, 0, size, target, 0);
  }

  private static int inflate(byte[] chunk, int size, byte[] target) throws DataFormatException {
    var inflater = new Inflater();
    try {
      inflater.setInput(chunk, 0, size);
      return inflater.inflate(target);
    } finally {
      inflater.end();
    }
  }
}
