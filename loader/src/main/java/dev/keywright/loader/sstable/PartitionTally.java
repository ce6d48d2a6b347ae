package dev.keywright.loader.sstable;

import dev.keywright.tally.LargestPartitions;
import dev.keywright.tally.SizeTally;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A {@link SizeTally} that remembers where its largest partitions lie. In place of a key, which BTI
 * may not have yet, the tally holds a ticket for the partition's pieces. For one thread.
 */
final class PartitionTally {
  /** One of the largest partitions. */
  record Large(long bytes, List<Piece> pieces) {}

  private final SizeTally sizes;
  private final int top;
  private Map<Long, List<Piece>> piecesByTicket = new HashMap<>();
  private long nextTicket;
  private long replicated;
  private boolean split;

  /**
   * Makes an empty tally.
   *
   * @param firstTicket far from that of any tally with which this one is merged
   */
  PartitionTally(int top, long firstTicket) {
    this.sizes = SizeTally.byBytes(ReportedRanges.INDEX, top);
    this.top = top;
    this.nextTicket = firstTicket;
  }

  /** Counts a partition, and returns whether it should be passed to {@link #keep}. */
  boolean count(long rank, long bytes) {
    sizes.count(rank, bytes, 0);
    return sizes.largest().qualifies(rank, bytes, 0);
  }

  void keep(long rank, long bytes, List<Piece> pieces) {
    long ticket = nextTicket++;
    piecesByTicket.put(ticket, pieces);
    sizes.largest().offer(rank, ByteBuffer.allocate(Long.BYTES).putLong(0, ticket), bytes, 0);
    if (piecesByTicket.size() > 2L * top + 16) {
      forgetDisplaced();
    }
  }

  /** Counts a partition that lies in more than one folder. */
  void countReplicated() {
    replicated++;
  }

  /** Notes a partition in several SSTables of one folder, where one may overwrite another. */
  void noteSplit() {
    split = true;
  }

  /** Adds a finished tally. Several threads may do so at once. */
  synchronized void merge(PartitionTally other) {
    sizes.merge(other.sizes);
    piecesByTicket.putAll(other.piecesByTicket);
    replicated += other.replicated;
    split |= other.split;
    forgetDisplaced();
  }

  SizeTally sizes() {
    return sizes;
  }

  long replicated() {
    return replicated;
  }

  boolean anySplit() {
    return split;
  }

  /** The largest first. */
  List<Large> largest() {
    return sizes.largest().entries().stream()
        .map(entry -> new Large(entry.bytes(), pieces(entry)))
        .toList();
  }

  private List<Piece> pieces(LargestPartitions.Entry entry) {
    return Objects.requireNonNull(piecesByTicket.get(entry.key().getLong()));
  }

  private void forgetDisplaced() {
    Map<Long, List<Piece>> kept = new HashMap<>();
    sizes.largest().entries().forEach(entry -> kept.put(entry.key().getLong(), pieces(entry)));
    piecesByTicket = kept;
  }
}
