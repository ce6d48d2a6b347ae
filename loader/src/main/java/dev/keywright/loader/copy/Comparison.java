package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.Column;
import dev.keywright.loader.scan.Reading;
import dev.keywright.modeler.rekey.Backfill;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Compares source and target in constant memory, while an application may be writing to both. */
record Comparison(Side source, Side target, Progress progress) {
  /*
   * The tables hold their rows in different orders, so each is read once into sums of row hashes,
   * one sum for each of 65,536 groups of primary keys. Equal sums show equal values and write times.
   * Writes and expiry between the two readings make some groups differ, so the rows of those groups
   * are then looked up on both sides, and a row counts only if it differs again a moment later.
   * Write times are not compared there: two writes by an application rarely share one.
   */
  private static final int GROUPS = 1 << 16;
  private static final long SETTLE_MILLIS = 200;
  private static final int MOST_PAUSES = 20;

  /** Refuses a target that holds a row or a value which copying the source would not explain. */
  void requireNoOtherData() throws InterruptedException {
    var foreign = new Check(target, source, RowImage::comesFrom);
    RowSink sink =
        row -> {
          Optional<RowImage> image = target.image(row);
          if (image.isEmpty() || foreign.fails(image.get())) {
            throw new InputException(
                "%s holds data that is not in %s, so nothing was written. Copy to another table."
                    .formatted(target.table().name().dotted(), source.table().name().dotted()));
          }
        };
    whole(target.readAll(() -> sink, "Checking", progress));
  }

  Backfill.Verification verify() throws InterruptedException {
    Sums original =
        Sums.merge(whole(source.readAll(() -> new Sums(source), "Verifying", progress)));
    Sums copy = Sums.merge(whole(target.readAll(() -> new Sums(target), "Verifying", progress)));
    boolean identical = Arrays.equals(original.sums, copy.sums);
    Predicate<RowImage> suspect = row -> original.sums[group(row)] != copy.sums[group(row)];
    BiPredicate<RowImage, RowImage> sameKey = (one, other) -> one.key().equals(other.key());
    return new Backfill.Verification(
        original.rows,
        copy.rows,
        identical,
        identical ? 0 : failures(new Check(source, target, RowImage::sameValues), suspect),
        identical ? 0 : failures(new Check(target, source, sameKey), suspect));
  }

  private long failures(Check check, Predicate<RowImage> suspect) throws InterruptedException {
    var failed = new LongAdder();
    RowSink sink =
        row -> {
          Optional<RowImage> image = check.here.image(row).filter(suspect);
          if (image.isPresent() && check.fails(image.get())) {
            failed.increment();
          }
        };
    whole(check.here.readAll(() -> sink, "Rechecking", progress));
    return failed.sum();
  }

  private int group(RowImage row) {
    int hash = row.values(source.table().primaryKey()).hashCode();
    return (hash ^ hash >>> 16) & (GROUPS - 1);
  }

  private static <S extends RowSink> Reading<S> whole(Reading<S> reading) {
    if (reading.coverage().partial()) {
      throw new ClusterException(
          "The tables cannot be compared, as part of one is unreadable: "
              + reading.coverage().gaps().getFirst().reason());
    }
    return reading;
  }

  /** A test of each row here against its twin there. */
  private static final class Check {
    private final Side here;
    private final Side there;
    private final BiPredicate<RowImage, RowImage> test;
    private final LongAdder failures = new LongAdder();

    Check(Side here, Side there, BiPredicate<RowImage, RowImage> test) {
      this.here = here;
      this.there = there;
      this.test = test;
    }

    /** Once several rows have failed for good, the verdict is settled and waiting is no use. */
    boolean fails(RowImage row) throws InterruptedException {
      if (passes(row)) {
        return false;
      }
      for (int pauses = 0; pauses < 2; pauses++) {
        Thread.sleep(failures.sum() < MOST_PAUSES ? pauses * SETTLE_MILLIS : 0);
        Optional<RowImage> now = here.find(row);
        if (now.isEmpty() || passes(now.get()) || expiresSoon(now.get())) {
          return false;
        }
      }
      failures.increment();
      return true;
    }

    private boolean passes(RowImage row) throws InterruptedException {
      return there.find(row).filter(twin -> test.test(row, twin)).isPresent();
    }

    /** A copied cell expires within a second or two of its original, not at the same instant. */
    private static boolean expiresSoon(RowImage row) {
      return row.cells().stream().anyMatch(cell -> Stamp.of(cell).expiredAfter(3));
    }
  }

  private final class Sums implements RowSink {
    private final Side side;
    private final List<Column> key = target.table().primaryKey();
    private final MessageDigest digest;
    private final long[] sums = new long[GROUPS];
    private long rows;

    Sums(Side side) {
      this.side = side;
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("every JDK has SHA-256", e);
      }
    }

    static Sums merge(Reading<Sums> reading) {
      Sums total = reading.sinks().getFirst();
      for (Sums other : reading.sinks().subList(1, reading.sinks().size())) {
        total.rows += other.rows;
        Arrays.setAll(total.sums, group -> total.sums[group] + other.sums[group]);
      }
      return total;
    }

    @Override
    public void row(Row row) {
      rows++;
      side.image(row).ifPresent(image -> sums[group(image)] += image.fingerprint(key, digest));
    }
  }
}
