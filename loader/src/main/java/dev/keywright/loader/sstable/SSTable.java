package dev.keywright.loader.sstable;

import dev.keywright.core.ring.Partitioner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One SSTable with its files open. */
final class SSTable implements AutoCloseable {
  private final Descriptor name;
  private final List<Component> files;
  private final Statistics statistics;
  private final DataFile data;
  private final Component index;
  private final Component companion;

  private SSTable(Descriptor name, List<Component> files) {
    this.name = name;
    this.files = files;
    try (Component file = Component.open(name.file(Descriptor.STATISTICS))) {
      statistics = Statistics.read(file, name);
    }
    index = openFile(name.isBti() ? Descriptor.PARTITIONS : Descriptor.INDEX);
    companion = openFile(name.isBti() ? "Rows.db" : "Summary.db");
    data =
        statistics.compressionRatio() < 0
            ? DataFile.plain(openFile(Descriptor.DATA), openFile("CRC.db"))
            : DataFile.compressed(openFile(Descriptor.DATA), openFile("CompressionInfo.db"), name);
    data.confirmLength(statistics.compressionRatio());
  }

  static SSTable open(Descriptor name) {
    if (!name.isSupported()) {
      throw new UnreadableFileException(
          name.file(Descriptor.DATA), "is not in a format of Cassandra 3.0 to 5.0");
    }
    List<Component> files = new ArrayList<>();
    try {
      return new SSTable(name, files);
    } catch (RuntimeException e) {
      files.forEach(Component::close);
      throw e;
    }
  }

  Path folder() {
    return name.folder();
  }

  Path dataPath() {
    return name.file(Descriptor.DATA);
  }

  Statistics statistics() {
    return statistics;
  }

  Partitioner partitioner() {
    return statistics.partitioner();
  }

  DataFile data() {
    return data;
  }

  /**
   * Reads the index from a rank, or from somewhat before it.
   *
   * @param needsKeys whether every entry must have its key, which for BTI means reading the data
   */
  IndexReader index(long fromRank, boolean needsKeys) {
    boolean prefixesAreRanks = partitioner() == Partitioner.MURMUR3;
    return name.isBti()
        ? new BtiIndex(index, companion, data, fromRank, needsKeys || !prefixesAreRanks)
        : new BigIndex(index, companion, partitioner(), fromRank);
  }

  UnreadableFileException damagedIndex(String evidence) {
    return index.damaged(evidence);
  }

  @Override
  public void close() {
    files.forEach(Component::close);
  }

  private Component openFile(String component) {
    Component file = Component.open(name.file(component));
    files.add(file);
    return file;
  }
}
