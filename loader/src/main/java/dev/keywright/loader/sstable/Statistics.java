package dev.keywright.loader.sstable;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.ring.Partitioner;
import java.util.List;
import java.util.zip.CRC32;

/**
 * What Statistics.db says about an SSTable.
 *
 * <p>The file is a count, a table of (kind, offset), and the sections in the order of their kinds.
 * From 4.0 on, the count, the table and each section are followed by a CRC-32. Only the start of
 * each section is read here, which is the same in every version.
 *
 * @param mayHoldDeletions whether there is a tombstone, or a cell with a TTL
 * @param compressionRatio the bytes of the chunks on disk divided by the bytes that they hold
 */
record Statistics(
    Partitioner partitioner,
    List<CqlType> keyTypes,
    SizeBuckets sizes,
    boolean mayHoldDeletions,
    double compressionRatio) {
  private static final int VALIDATION = 0;
  private static final int STATS = 2;
  private static final int HEADER = 3;
  private static final int SECTIONS = 4;

  static Statistics read(Component file, Descriptor name) {
    var in = new ComponentReader(file, ComponentReader.RUN);
    long[] starts = sectionStarts(file, in, name);

    in.seek(starts[VALIDATION]);
    String className = in.readText(in.readShort());
    Partitioner partitioner =
        Partitioner.named(className)
            .orElseThrow(
                () -> file.unreadable("names a partitioner that is not supported: " + className));

    in.seek(starts[STATS]);
    SizeBuckets sizes = SizeBuckets.read(file, in);
    in.skip(in.readInt() * 16L); // The histogram of cells.
    in.skip(12 + 16); // The commit log position and the range of timestamps.
    boolean mayHoldDeletions = in.readInt() != noDeletionTime(name);
    in.skip(4 + 8); // The latest deletion time and the range of TTLs.
    double compressionRatio = Double.longBitsToDouble(in.readLong());

    in.seek(starts[HEADER]);
    for (int minimum = 0; minimum < 3; minimum++) {
      in.readVint();
    }
    try {
      List<CqlType> keyTypes = MarshalTypes.ofKey(in.readText(in.readVint()));
      return new Statistics(partitioner, keyTypes, sizes, mayHoldDeletions, compressionRatio);
    } catch (IllegalArgumentException _) {
      throw file.damaged("its key type cannot be parsed");
    }
  }

  /** The earliest deletion time of an SSTable that has none: the largest that it can write. */
  private static int noDeletionTime(Descriptor name) {
    return name.hasUnsignedDeletionTimes() ? 0xFFFFFFFF : Integer.MAX_VALUE;
  }

  /** The offset of each section, then the end of the file. */
  private static long[] sectionStarts(Component file, ComponentReader in, Descriptor name) {
    if (in.readInt() != SECTIONS) {
      throw file.damaged("it does not begin with a table of four sections");
    }
    in.skip(name.isBefore4() ? 0 : Integer.BYTES);
    long[] starts = new long[SECTIONS + 1];
    for (int kind = 0; kind < SECTIONS; kind++) {
      if (in.readInt() != kind) {
        throw file.damaged("its sections are out of order");
      }
      starts[kind] = in.readInt();
    }
    starts[SECTIONS] = file.length();
    if (!name.isBefore4()) {
      for (int kind : new int[] {VALIDATION, STATS, HEADER}) {
        verify(file, in, starts[kind], starts[kind + 1] - Integer.BYTES);
      }
    }
    return starts;
  }

  private static void verify(Component file, ComponentReader in, long start, long end) {
    var checksum = new CRC32();
    byte[] page = new byte[ComponentReader.PAGE];
    in.seek(start);
    while (in.position() < end) {
      int count = (int) Math.min(page.length, end - in.position());
      in.read(page, count);
      checksum.update(page, 0, count);
    }
    if (end <= start || in.readInt() != (int) checksum.getValue()) {
      throw file.damaged("a checksum does not match");
    }
  }
}
