package dev.keywright.loader.sstable;

import dev.keywright.core.ring.Partitioner;

/**
 * The partition index of the BIG format, the same from 3.0 to 5.0.
 *
 * <p>Each entry of Index.db is a key with a two-byte length, a vint position in the data, and a row
 * index with a vint length. Summary.db samples those entries, which lets a reader start in the
 * middle: after a header come the samples' offsets, then each sample's key and its place in
 * Index.db, both numbers little-endian. Cassandra rebuilds a summary at will, so one that is absent
 * or wrong only costs time here.
 */
final class BigIndex implements IndexReader {
  private static final int SUMMARY_HEADER = 24;
  private static final int MAX_KEY = 0xFFFF;

  private final ComponentReader in;

  /** Starts at or before the first entry of at least this rank. */
  BigIndex(Component index, Component summary, Partitioner partitioner, long fromRank) {
    in = new ComponentReader(index, ComponentReader.RUN);
    in.seek(fromRank == Long.MIN_VALUE ? 0 : startFor(fromRank, summary, partitioner));
  }

  @Override
  public boolean read(IndexEntry entry) {
    if (in.atEnd()) {
      return false;
    }
    entry.readKey(in);
    entry.setPosition(in.readVint());
    long rowIndexLength = in.readVint();
    if (rowIndexLength != 0) {
      in.skip(rowIndexLength);
    }
    return true;
  }

  /** The place in the index of the last sample below a rank, if the index bears it out; else 0. */
  private long startFor(long rank, Component summary, Partitioner partitioner) {
    var sample = new IndexEntry(partitioner);
    try {
      var samples = new ComponentReader(summary, ComponentReader.PAGE);
      samples.seek(Integer.BYTES);
      int count = samples.readInt();
      long length = samples.readLong();
      int low = 0;
      int high = count - 1;
      while (low < high) {
        int middle = (low + high + 1) >>> 1;
        readSample(samples, middle, count, length, sample);
        if (sample.rank() < rank) {
          low = middle;
        } else {
          high = middle - 1;
        }
      }
      long place = readSample(samples, low, count, length, sample);
      var indexed = new IndexEntry(partitioner);
      in.seek(place);
      indexed.readKey(in);
      return sample.admits(indexed) && indexed.rank() < rank ? place : 0;
    } catch (UnreadableFileException unusableSummary) {
      return 0;
    }
  }

  private static long readSample(
      ComponentReader samples, int index, int count, long length, IndexEntry sample) {
    samples.seek(SUMMARY_HEADER + (long) index * Integer.BYTES);
    long start = Integer.reverseBytes(samples.readInt());
    long end = index + 1 < count ? Integer.reverseBytes(samples.readInt()) : length;
    int keyLength = (int) (end - start - Long.BYTES) & MAX_KEY;
    samples.seek(SUMMARY_HEADER + start);
    samples.read(sample.keyArray(keyLength), keyLength);
    sample.keyFilled(keyLength);
    return Long.reverseBytes(samples.readLong());
  }
}
