package dev.keywright.loader.sstable;

/** Reads partition keys from a {@link DataFile}, holding one chunk at a time. For one thread. */
final class DataReader {
  private static final int END_OF_PARTITION = 1;

  private final DataFile file;
  private byte[] chunk = {};
  private long chunkStart;
  private long chunkEnd;

  DataReader(DataFile file) {
    this.file = file;
  }

  /** Fills an entry from the partition at a position, which begins with its key. */
  void readKey(long position, IndexEntry entry) {
    int length = byteAt(position) << 8 | byteAt(position + 1);
    long start = position + Short.BYTES;
    byte[] key = entry.keyArray(length);
    for (int i = 0; i < length; i++) {
      key[i] = (byte) byteAt(start + i);
    }
    entry.keyFilled(length);
    entry.setPosition(position);
  }

  /** Whether a partition could start here: at the start, or after the mark that ends another. */
  boolean mayStartAt(long position) {
    return position == 0
        || (byteAt(position - 1) == END_OF_PARTITION
            && position + Short.BYTES < file.length()
            && position + (byteAt(position) << 8 | byteAt(position + 1)) < file.length());
  }

  private int byteAt(long position) {
    if (position < chunkStart || position >= chunkEnd) {
      load(position);
    }
    return chunk[(int) (position - chunkStart)] & 0xFF;
  }

  private void load(long position) {
    if (position < 0 || position >= file.length()) {
      throw file.endsBefore(position);
    }
    if (chunk.length == 0) {
      chunk = new byte[file.chunkLength()];
    }
    chunkEnd = 0;
    file.read(position / chunk.length, chunk);
    chunkStart = position - position % chunk.length;
    chunkEnd = Math.min(file.length(), chunkStart + chunk.length);
  }
}
