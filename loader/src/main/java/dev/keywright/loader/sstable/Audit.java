package dev.keywright.loader.sstable;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Collects, from all threads of one walk, the evidence for and against each SSTable. */
final class Audit {
  private final Map<SSTable, SizeBuckets> counted = new LinkedHashMap<>();
  private final Map<SSTable, String> rejected = new LinkedHashMap<>();
  private final Set<String> doubts = new TreeSet<>();

  Audit(List<SSTable> sstables) {
    sstables.forEach(sstable -> counted.put(sstable, sstable.statistics().sizes().emptyCopy()));
  }

  synchronized void count(SSTable sstable, SizeBuckets sizes) {
    Objects.requireNonNull(counted.get(sstable)).addAll(sizes);
  }

  synchronized void reject(SSTable sstable, UnreadableFileException damage) {
    rejected.putIfAbsent(sstable, String.valueOf(damage.getMessage()));
  }

  /** Rejects each SSTable whose index did not yield the sizes that its statistics record. */
  synchronized void compareWithStatistics() {
    counted.forEach((sstable, sizes) -> {
      SizeBuckets recorded = sstable.statistics().sizes();
      if (sizes.total() != recorded.total()) {
        String evidence =
            "it yields %s partitions where Statistics.db counts %s"
                .formatted(sizes.total(), recorded.total());
        reject(sstable, sstable.damagedIndex(evidence));
      } else if (!sizes.sameCounts(recorded)) {
        reject(sstable, sstable.damagedIndex("its sizes are not those in Statistics.db"));
      }
    });
  }

  /**
   * Rejects the SSTable of a piece that is not where its index says. Data that cannot be read says
   * nothing against the index, and is only noted.
   */
  synchronized void compareWithData(Piece piece) {
    try {
      if (!piece.matchesData()) {
        String evidence = "it does not match the data at byte " + piece.entry().position();
        reject(piece.sstable(), piece.sstable().damagedIndex(evidence));
      }
    } catch (UnreadableFileException e) {
      doubts.add(String.valueOf(e.getMessage()));
    }
  }

  /** Why each rejected SSTable cannot be trusted. */
  synchronized Map<SSTable, String> rejected() {
    return new LinkedHashMap<>(rejected);
  }

  /** Why some pieces could not be compared with the data. */
  synchronized List<String> doubts() {
    return List.copyOf(doubts);
  }
}
