package dev.keywright.loader.rekey;

import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.size.SizeModel;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts one worker's rows into the partitions that one candidate key would make. */
final class Cutter {
  /*
   * Rows arrive grouped by their present partition and in clustering order. A key that only splits
   * partitions has therefore finished its pieces when the present partition ends; and earlier, when
   * it cuts along the clustering order and the next row belongs to another piece. Those are counted
   * at once. Whatever else outgrows the few pieces held here goes to the score's spill file.
   *
   * A piece is looked up by a 64-bit mix of what Shape worked out once for the row, so its real key
   * and token are computed only for its first row.
   */
  private static final int MOST_HELD = 1024;
  private static final long BUCKET_STEP = 0x9E37_79B9_7F4A_7C15L;

  private final NewKey key;
  private final Score score;
  private final Shape shape;
  private final Ring ring;
  private final Function<SizeModel.Values, Optional<List<ByteBuffer>>> placement;
  private final boolean onlySplits;
  private final boolean inOrder;

  private Map<Long, Piece> held = new HashMap<>();
  private @Nullable Piece last;
  private long lastSlot;
  private long lastRun;
  private boolean spilled;

  Cutter(Score score, Shape shape, Ring ring) {
    this.score = score;
    this.shape = shape;
    this.ring = ring;
    key = score.key();
    placement = key.placement();
    onlySplits = key.onlySplits();
    Set<Column> cuts = new HashSet<>(key.columns());
    if (key.bucket() != null) {
      cuts.add(key.bucket().source());
    }
    key.source().partitionKey().forEach(cuts::remove);
    List<Column> sorted = key.source().clusteringColumns().stream().limit(cuts.size()).toList();
    inOrder = onlySplits && sorted.containsAll(cuts) && (key.bucket() == null || cuts.size() == 1);
  }

  /** Takes the row that the shape has just read. {@code millis} is null if it tells no time. */
  void row(SizeModel.Values row, @Nullable Long millis) {
    long run = shape.columnsHash();
    if (!shape.placeable() || (key.bucket() != null && millis == null)) {
      score.addUnplaced();
      return;
    } else if (key.bucket() != null && millis != null) {
      run += key.bucket().width().index(millis) * BUCKET_STEP;
    }
    long slot = key.salts() == 1 ? run : run + shape.saltHash(row) % key.salts();
    if (last == null || slot != lastSlot) {
      if (inOrder && run != lastRun) {
        finish();
      }
      last = piece(slot, row);
      lastSlot = slot;
      lastRun = run;
    }
    if (last == null) {
      score.addUnplaced();
    } else {
      last.add(1, shape.rowBytes());
    }
  }

  void endPartition() {
    if (onlySplits) {
      finish();
    }
  }

  /** Hands over what is held; no more rows of those pieces will come to this worker. */
  void finish() {
    release(onlySplits && !spilled);
    spilled = false;
  }

  private @Nullable Piece piece(long slot, SizeModel.Values row) {
    Piece piece = held.get(slot);
    if (piece == null) {
      if (held.size() == MOST_HELD) {
        release(false);
        spilled = true;
      }
      ByteBuffer packed = placement.apply(row).map(KeyCodec::pack).orElse(null);
      if (packed == null) {
        return null;
      }
      Token token = ring.partitioner().token(packed);
      piece =
          new Piece(
              token instanceof Token.Murmur3 own ? own.value() : Shape.hash(packed),
              ring.indexOf(token),
              shape.overhead(packed.remaining(), row));
      held.put(slot, piece);
    }
    return piece;
  }

  private void release(boolean whole) {
    if (!held.isEmpty()) {
      held.values().forEach(whole ? score::addWhole : score::addPart);
      held = new HashMap<>();
      last = null;
    }
  }
}
