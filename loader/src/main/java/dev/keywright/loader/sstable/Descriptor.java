package dev.keywright.loader.sstable;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The name that the files of one SSTable share, such as {@code nb-12-big-}: version, id and format.
 */
record Descriptor(Path folder, String prefix) {
  static final String DATA = "Data.db";
  static final String INDEX = "Index.db";
  static final String PARTITIONS = "Partitions.db";
  static final String STATISTICS = "Statistics.db";

  private static final List<String> TELLTALES = List.of(DATA, INDEX, PARTITIONS, STATISTICS);

  /** The SSTable of which this file is a main component. */
  static Optional<Descriptor> of(Path folder, String fileName) {
    int component = fileName.lastIndexOf('-') + 1;
    // Archives made on macOS put a hidden "._" twin beside every file.
    boolean matches =
        component > 0
            && !fileName.startsWith(".")
            && TELLTALES.contains(fileName.substring(component));
    return matches
        ? Optional.of(new Descriptor(folder, fileName.substring(0, component)))
        : Optional.empty();
  }

  Path file(String component) {
    return folder.resolve(prefix + component);
  }

  /** Whether Cassandra 3.0 to 5.0 writes this format and version. */
  boolean isSupported() {
    return prefix.matches("[mno][a-z]-\\w+-big-|d[a-z]-\\w+-bti-");
  }

  boolean isBti() {
    return prefix.endsWith("-bti-");
  }

  /** Whether it predates 4.0, which added checksums to statistics and uncompressed chunks. */
  boolean isBefore4() {
    return prefix.startsWith("m");
  }

  /** Whether it is of the versions that 5.0 added, whose deletion times reach past 2038. */
  boolean hasUnsignedDeletionTimes() {
    return isBti() || prefix.startsWith("o");
  }
}
