package dev.keywright.loader.sstable;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Joins the pieces of each partition across SSTables, in memory that grows only with their number.
 *
 * <p>The cursors form a binary heap, in which those on the lowest key make up a subtree at the
 * root. Each round sums that subtree, then advances its cursors from the bottom up, sinking each to
 * its new place. A cursor that has ended sorts last.
 *
 * <p>Pieces in one folder add up. Folders do not: they are replicas, snapshots of one another, or
 * the disks of one node, which divide the ring between them. So a partition has the size of its
 * largest copy.
 */
final class Merge {
  private final Cursor[] heap;
  private final List<Path> folders;
  private final PartitionTally tally;
  private final int[] lowest;
  private final long[] bytesByFolder;

  Merge(List<Cursor> cursors, PartitionTally tally) {
    this.heap = cursors.toArray(Cursor[]::new);
    this.tally = tally;
    lowest = new int[heap.length];
    folders = cursors.stream().map(cursor -> cursor.sstable().folder()).distinct().toList();
    bytesByFolder = new long[folders.size()];
    for (int place = heap.length / 2 - 1; place >= 0; place--) {
      sink(place);
    }
  }

  void run() {
    while (heap.length > 0 && !heap[0].ended()) {
      takeLowest();
    }
  }

  private void takeLowest() {
    int count = findLowest();
    long bytes = count == 1 ? heap[0].size() : largestCopy(count);
    long rank = heap[0].entry().rank();
    if (tally.count(rank, bytes)) {
      tally.keep(rank, bytes, pieces(count));
    }
    for (int i = count - 1; i >= 0; i--) {
      heap[lowest[i]].advance();
      sink(lowest[i]);
    }
  }

  /** Lists the places of the cursors on the lowest key, parents first, and returns how many. */
  private int findLowest() {
    int count = 1;
    for (int i = 0; i < count; i++) {
      int left = 2 * lowest[i] + 1;
      for (int child = left; child <= left + 1 && child < heap.length; child++) {
        if (!before(heap[0], heap[child])) {
          lowest[count++] = child;
        }
      }
    }
    return count;
  }

  private long largestCopy(int count) {
    Arrays.fill(bytesByFolder, 0);
    long largest = 0;
    long all = 0;
    for (int i = 0; i < count; i++) {
      Cursor cursor = heap[lowest[i]];
      int folder = folders.size() == 1 ? 0 : folders.indexOf(cursor.sstable().folder());
      bytesByFolder[folder] += cursor.size();
      largest = Math.max(largest, bytesByFolder[folder]);
      all += cursor.size();
    }
    if (all > largest) {
      tally.countReplicated();
    } else {
      tally.noteSplit();
    }
    return largest;
  }

  private List<Piece> pieces(int count) {
    List<Piece> pieces = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      pieces.add(heap[lowest[i]].piece());
    }
    return pieces;
  }

  private void sink(int from) {
    int place = from;
    for (int child = 2 * place + 1; child < heap.length; child = 2 * place + 1) {
      if (child + 1 < heap.length && before(heap[child + 1], heap[child])) {
        child++;
      }
      if (!before(heap[child], heap[place])) {
        return;
      }
      Cursor sinking = heap[place];
      heap[place] = heap[child];
      heap[child] = sinking;
      place = child;
    }
  }

  private static boolean before(Cursor one, Cursor other) {
    return !one.ended() && (other.ended() || one.entry().compareTo(other.entry()) < 0);
  }
}
