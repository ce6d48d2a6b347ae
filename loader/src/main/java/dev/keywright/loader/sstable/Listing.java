package dev.keywright.loader.sstable;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files in a table's folder at one moment, and which SSTables among them are live.
 *
 * <p>A flush or compaction keeps a log, such as {@code nb_txn_compaction_<id>.log}, with a line
 * {@code ADD:[<path>,…} for each SSTable that it writes and {@code REMOVE:[<path>,…} for each that
 * it replaces. Until a {@code COMMIT} line the old ones count, and afterwards the new.
 */
record Listing(List<String> names, List<Descriptor> live) {
  static Listing of(Path folder) throws IOException {
    List<String> names = names(folder);
    Set<String> notLive = new HashSet<>();
    for (String name : names) {
      if (name.contains("txn_") && name.endsWith(".log")) {
        notLive.addAll(notLive(folder.resolve(name)));
      }
    }
    return new Listing(
        names,
        names.stream()
            .flatMap(name -> Descriptor.of(folder, name).stream())
            .distinct()
            .filter(sstable -> !notLive.contains(sstable.prefix()))
            .toList());
  }

  /** The names of a folder's entries, sorted. */
  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  private static List<String> notLive(Path log) throws IOException {
    List<String> lines;
    try {
      lines = Files.readAllLines(log, ISO_8859_1);
    } catch (NoSuchFileException finishedMeanwhile) {
      return List.of();
    }
    boolean committed = lines.stream().anyMatch(line -> isRecord(line, "COMMIT"));
    return lines.stream()
        .filter(line -> isRecord(line, committed ? "REMOVE" : "ADD"))
        .map(Listing::prefix)
        .toList();
  }

  private static boolean isRecord(String line, String type) {
    return line.toUpperCase(Locale.ROOT).startsWith(type + ":[");
  }

  /**
   * The file name in a record, whose folder may since have moved. Early 3.x omits the last dash.
   */
  private static String prefix(String line) {
    String name = line.substring(Math.max(line.lastIndexOf('/'), line.indexOf('[')) + 1);
    return name.replaceFirst("-?,.*", "-");
  }
}
