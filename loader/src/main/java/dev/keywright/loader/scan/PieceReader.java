package dev.keywright.loader.scan;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads one piece into a sink, leaving out as little as it can of what is unreadable. */
final class PieceReader {
  /*
   * The parts of the piece wait on a stack in token order. When even a page of one row fails, the
   * part is cut. If a partition is open, the cut is at its token and the paging state is kept, so
   * that it can still end without a row coming twice. Otherwise the part is halved. What cannot be
   * cut further, or has used up the patience that each new row renews, becomes a gap.
   */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** Enough to halve the widest piece down to one token of 127 bits. */
  private static final int MOST_CUTS = 140;

  private static final int ROWS_WORTH_GROUPING = 2;

  private final Piece piece;
  private final RangeQuery query;
  private final Fetcher fetcher;
  private final PartitionSink sink;
  private final Pieces pieces;
  private final Deque<TokenRange> parts = new ArrayDeque<>();

  /** The first row of the partition that has begun but not ended. */
  private @Nullable Row open;

  /** The last partition that ended in the top part. */
  private @Nullable ByteBuffer ended;

  private @Nullable ByteBuffer pagingState;
  private long lastRow = System.nanoTime();
  private int cuts;
  private boolean whole = true;

  PieceReader(Piece piece, RangeQuery query, Fetcher fetcher, PartitionSink sink, Pieces pieces) {
    this.piece = piece;
    this.query = query;
    this.fetcher = fetcher;
    this.sink = sink;
    this.pieces = pieces;
    parts.push(piece.range());
  }

  /** Reads the piece; false if that left a gap. */
  boolean read() throws InterruptedException {
    try {
      fetcher.begin(piece);
      if (sink instanceof CountSink counter && query.selectors().isEmpty()) {
        countOnServer(counter);
      }
      while (!parts.isEmpty()) {
        try {
          readPage();
        } catch (Fetcher.Stuck stuck) {
          if (!stuck.divisible || !cut()) {
            skipPart(String.valueOf(stuck.getMessage()));
          }
        }
      }
      return whole;
    } catch (InterruptedException e) {
      while (!parts.isEmpty()) {
        skipPart(RangeReader.INTERRUPTED);
      }
      throw e;
    }
  }

  /**
   * Leaves the rest to be read row by row if a partition is too wide to count within a timeout, or
   * if partitions are so narrow that grouping them costs the node more than sending their keys.
   */
  private void countOnServer(CountSink counter) throws InterruptedException {
    while (!parts.isEmpty()) {
      Optional<Fetcher.Counts> counts = fetcher.counts(piece, parts.element());
      if (counts.isEmpty()) {
        return;
      }
      long spareRows = 0;
      for (Row row : counts.get().partitions()) {
        long rows = row.getLong(query.keyLength());
        counter.rows(rows);
        spareRows += rows - ROWS_WORTH_GROUPING;
        end(row);
      }
      Optional<TokenRange> rest = counts.get().full() ? unread(parts.element()) : Optional.empty();
      if (rest.isPresent()) {
        splitAt(rest.get().start());
      }
      endPart();
      if (spareRows < 0) {
        return;
      }
    }
  }

  private void readPage() throws Fetcher.Stuck, InterruptedException {
    AsyncResultSet page = fetcher.page(piece, parts.element(), pagingState);
    if (page.remaining() > 0) {
      lastRow = System.nanoTime();
      cuts = 0;
    }
    sink.beginPage();
    for (Row row : page.currentPage()) {
      if (open == null) {
        open = row;
      } else if (!query.samePartition(open, row)) {
        end(open);
        open = row;
      }
      sink.row(row);
    }
    pagingState = page.getExecutionInfo().getPagingState();
    if (pagingState == null) {
      if (open != null) {
        end(open);
      }
      endPart();
    }
  }

  private void end(Row row) throws InterruptedException {
    ByteBuffer key = query.key(row);
    if (ended == null && !parts.element().contains(token(key))) {
      throw new ClusterException(
          query.table().name().dotted()
              + " returns keys that do not match their tokens. If its key is masked, use a role"
              + " with the UNMASK permission.");
    }
    sink.endPartition(key, piece.ringRange());
    ended = key;
    open = null;
  }

  private void endPart() throws InterruptedException {
    sink.endRange(parts.element());
    popPart();
  }

  private void skipPart(String reason) {
    if (open != null) {
      sink.abandonPartition();
    }
    whole = false;
    unread(parts.element()).ifPresent(range -> pieces.miss(range, reason));
    popPart();
  }

  private void popPart() {
    parts.pop();
    open = null;
    ended = null;
    pagingState = null;
  }

  /** Cuts the top part in two; false if that cannot help. */
  private boolean cut() {
    TokenRange part = parts.element();
    if (open != null) {
      return splitAt(token(query.key(open)));
    }
    boolean patient = ++cuts <= MOST_CUTS && System.nanoTime() - lastRow < PATIENCE.toNanos();
    List<TokenRange> halves = query.partitioner().split(part, 2);
    pagingState = null;
    return patient && splitAt(halves.getFirst().end());
  }

  private boolean splitAt(Token token) {
    TokenRange part = parts.element();
    if (token.equals(part.end())) {
      return false;
    }
    parts.pop();
    parts.push(new TokenRange(token, part.end()));
    parts.push(new TokenRange(part.start(), token));
    return true;
  }

  /** What follows the last partition that ended in a part. */
  private Optional<TokenRange> unread(TokenRange part) {
    if (ended == null) {
      return Optional.of(part);
    }
    Token last = token(ended);
    return last.equals(part.end())
        ? Optional.empty()
        : Optional.of(new TokenRange(last, part.end()));
  }

  private Token token(ByteBuffer key) {
    return query.partitioner().token(key);
  }
}
