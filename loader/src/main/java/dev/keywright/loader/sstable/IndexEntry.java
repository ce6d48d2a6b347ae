package dev.keywright.loader.sstable;

import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Where one partition starts in Data.db, and its key if that is known. An instance is filled again
 * for each partition, so that a walk allocates nothing.
 *
 * <p>Partitions are sorted by token, then key. The <em>rank</em> is the first 64 bits of the token
 * as a signed number, and for Murmur3 the token itself; it settles nearly every comparison. BTI's
 * index holds only a prefix of each token: such an entry has no key, and the rest of its rank is
 * zero bits.
 */
final class IndexEntry {
  private static final int NO_KEY = -1;

  private final Partitioner partitioner;
  private byte[] key = new byte[64];
  private int keyLength = NO_KEY;
  private int prefixBits;
  private long rank;
  private long position;

  IndexEntry(Partitioner partitioner) {
    this.partitioner = partitioner;
  }

  long rank() {
    return rank;
  }

  /** The offset of the partition in the uncompressed data. */
  long position() {
    return position;
  }

  void setPosition(long offset) {
    position = offset;
  }

  boolean hasKey() {
    return keyLength != NO_KEY;
  }

  /** A view of the key, valid until the entry is filled again. */
  ByteBuffer key() {
    return ByteBuffer.wrap(key, 0, keyLength);
  }

  /** The token of an entry that has its key. */
  Token token() {
    return partitioner == Partitioner.MURMUR3 ? new Token.Murmur3(rank) : partitioner.token(key());
  }

  /** Reads a key with its two-byte length. */
  void readKey(ComponentReader in) {
    int length = in.readShort();
    in.read(keyArray(length), length);
    keyFilled(length);
  }

  /** The array into which to put a key, before calling {@link #keyFilled}. */
  byte[] keyArray(int length) {
    if (key.length < length + Long.BYTES) {
      key = new byte[length + Long.BYTES];
    }
    return key;
  }

  void keyFilled(int length) {
    keyLength = length;
    rank = partitioner == Partitioner.MURMUR3 ? Murmur3.token(key, length) : otherRank();
  }

  /** Makes this an entry of which only the top bits of the rank are known. */
  void setPrefix(long lowestRank, int bits) {
    keyLength = NO_KEY;
    rank = lowestRank;
    prefixBits = bits;
  }

  /** Whether an entry that has its key can be the same partition as this one. */
  boolean admits(IndexEntry keyed) {
    return hasKey()
        ? compareTo(keyed) == 0
        : Long.numberOfLeadingZeros(rank ^ keyed.rank) >= prefixBits;
  }

  /** Whether this sorts before another entry, as far as the two are known. */
  boolean precedes(IndexEntry next) {
    return (hasKey() && next.hasKey()) ? compareTo(next) < 0 : rank <= next.rank;
  }

  /** Cassandra's order of partitions. Entries of equal rank must have their keys. */
  int compareTo(IndexEntry other) {
    return rank != other.rank ? Long.compare(rank, other.rank) : compareKeys(other);
  }

  IndexEntry copy() {
    var copy = new IndexEntry(partitioner);
    copy.key = Arrays.copyOf(key, Math.max(0, keyLength));
    copy.keyLength = keyLength;
    copy.prefixBits = prefixBits;
    copy.rank = rank;
    copy.position = position;
    return copy;
  }

  private int compareKeys(IndexEntry other) {
    int byKey = Arrays.compareUnsigned(key, 0, keyLength, other.key, 0, other.keyLength);
    return byKey != 0 && partitioner == Partitioner.RANDOM
        ? token().compareTo(other.token())
        : byKey;
  }

  private long otherRank() {
    long top = 0;
    if (partitioner == Partitioner.RANDOM) {
      top = ((Token.Md5) token()).value().shiftRight(63).longValue();
    } else {
      for (int i = 0; i < Long.BYTES; i++) {
        top = top << 8 | (i < keyLength ? key[i] & 0xFF : 0);
      }
    }
    return top + Long.MIN_VALUE;
  }
}
