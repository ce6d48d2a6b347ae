package dev.keywright.loader.sstable;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The token of Cassandra's Murmur3 partitioner, computed without the allocations of the driver's
 * version. It is the first half of MurmurHash3 x64 128 with seed 0, except that Cassandra reads the
 * bytes of the last, partial block as signed.
 */
final class Murmur3 {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long C1 = 0x87c37b91114253d5L;
  private static final long C2 = 0x4cf5ad432745937fL;

  private Murmur3() {}

  /** Hashes the start of an array, which must be seven bytes longer than the key. */
  static long token(byte[] key, int length) {
    long h1 = 0;
    long h2 = 0;
    int tail = length & -16;
    for (int at = 0; at < tail; at += 16) {
      h1 = (Long.rotateLeft(h1 ^ mix1(word(key, at)), 27) + h2) * 5 + 0x52dce729;
      h2 = (Long.rotateLeft(h2 ^ mix2(word(key, at + 8)), 31) + h1) * 5 + 0x38495ab5;
    }
    int rest = length - tail;
    if (rest > 0) {
      h1 ^= mix1(signedWord(key, tail, rest));
    }
    if (rest > Long.BYTES) {
      h2 ^= mix2(signedWord(key, tail + Long.BYTES, rest - Long.BYTES));
    }
    h1 ^= length;
    h2 ^= length;
    h1 += h2;
    h2 += h1;
    long hash = finish(h1) + finish(h2);
    return hash == Long.MIN_VALUE ? Long.MAX_VALUE : hash;
  }

  private static long word(byte[] key, int at) {
    return (long) WORDS.get(key, at);
  }

  /** Up to eight bytes as the XOR of signed values, in which a sign inverts every higher byte. */
  private static long signedWord(byte[] key, int at, int count) {
    long word = word(key, at) & (-1L >>> (Byte.SIZE * (Long.BYTES - Math.min(count, Long.BYTES))));
    long inverted = (word & 0x8080808080808080L) << 1;
    inverted ^= inverted << 8;
    inverted ^= inverted << 16;
    inverted ^= inverted << 32;
    return word ^ inverted * 0xFF;
  }

  private static long mix1(long word) {
    return Long.rotateLeft(word * C1, 31) * C2;
  }

  private static long mix2(long word) {
    return Long.rotateLeft(word * C2, 33) * C1;
  }

  private static long finish(long half) {
    long mixed = (half ^ half >>> 33) * 0xff51afd7ed558ccdL;
    mixed = (mixed ^ mixed >>> 33) * 0xc4ceb9fe1a85ec53L;
    return mixed ^ mixed >>> 33;
  }
}
