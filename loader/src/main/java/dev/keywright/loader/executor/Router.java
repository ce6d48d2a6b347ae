package dev.keywright.loader.executor;

import dev.keywright.loader.value.ValueOrder;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.salt.Salt;
import dev.keywright.modeler.workload.Condition;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.TreeSet;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Enumerates the keys of a route. A key is a table's columns, null where the route is silent. */
final class Router {
  private final Context context;
  private final Copy copy;
  private final Route route;
  private final @Nullable Bucket walked;

  Router(Context context, Copy copy, Route route) {
    this.context = context;
    this.copy = copy;
    this.route = route;
    walked =
        route.walk() == null
            ? null
            : copy.layout.bucket().map(Origin.Bucketed::bucket).orElseThrow();
  }

  /** The keys of one bucket, without the bucket itself where the route walks. */
  CompletionStage<List<@Nullable ByteBuffer[]>> keys(Call call) {
    List<@Nullable ByteBuffer[]> rows = combinations(call);
    List<@Nullable ByteBuffer[]> keys = Collections.synchronizedList(new ArrayList<>());
    Function<@Nullable ByteBuffer[], CompletionStage<Void>> salted =
        row -> context.salts().of(copy, row).thenAccept(salts -> addKeys(keys, row, salts));
    return Async.each(rows, Context.AT_ONCE, salted).thenApply(_ -> keys);
  }

  BucketWalk walk(Call call) {
    Route.Walk walk = route.walk();
    return walk == null || walked == null
        ? BucketWalk.NONE
        : BucketWalk.of(walk, walked, copy.shape.entity(), call);
  }

  /** The bucket of a value of the walked column; that of {@link BucketWalk#NONE} with no walk. */
  long bucketOf(ByteBuffer value) {
    return walked == null ? 0 : walked.index(value);
  }

  /** The keys, placed in one bucket. */
  List<@Nullable ByteBuffer[]> inBucket(List<@Nullable ByteBuffer[]> keys, long index) {
    if (walked == null) {
      return keys;
    }
    List<@Nullable ByteBuffer[]> placed = new ArrayList<>();
    for (@Nullable ByteBuffer[] key : keys) {
      placed.add(with(key, copy.bucketColumn, walked.value(index)));
    }
    return placed;
  }

  /** Visits every key of every bucket, several at a time. */
  CompletionStage<Void> visitAll(
      Call call, Function<@Nullable ByteBuffer[], CompletionStage<Void>> visit) {
    PrimitiveIterator.OfLong buckets = walk(call).indexes();
    return keys(call)
        .thenCompose(keys ->
            walked == null || keys.isEmpty()
                ? Async.each(keys, Context.AT_ONCE, visit)
                : Async.each(acrossBuckets(keys, buckets), Context.AT_ONCE, visit));
  }

  private Iterator<@Nullable ByteBuffer[]> acrossBuckets(
      List<@Nullable ByteBuffer[]> keys, PrimitiveIterator.OfLong buckets) {
    return new Iterator<>() {
      private Iterator<@Nullable ByteBuffer[]> bucket = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        return bucket.hasNext() || buckets.hasNext();
      }

      @Override
      public @Nullable ByteBuffer[] next() {
        if (!bucket.hasNext()) {
          bucket = inBucket(keys, buckets.nextLong()).iterator();
        }
        return bucket.next();
      }
    };
  }

  private List<@Nullable ByteBuffer[]> combinations(Call call) {
    List<@Nullable ByteBuffer[]> rows = Collections.singletonList(copy.shape.emptyRow());
    for (Condition condition : route.keys()) {
      Collection<ByteBuffer> values =
          new TreeSet<>(ValueOrder.of(copy.shape.type(condition.field())));
      condition.operands().forEach(operand -> values.addAll(call.values(operand)));
      int slot = copy.shape.slot(condition.field());
      List<@Nullable ByteBuffer[]> longer = new ArrayList<>();
      for (@Nullable ByteBuffer[] row : rows) {
        values.forEach(value -> longer.add(with(row, slot, value)));
      }
      rows = longer;
    }
    return rows;
  }

  private void addKeys(List<@Nullable ByteBuffer[]> keys, @Nullable ByteBuffer[] row, int salts) {
    @Nullable ByteBuffer[] key = copy.columns(row, salts);
    if (!route.everySalt()) {
      keys.add(key);
      return;
    }
    for (int salt = 0; salt < salts; salt++) {
      keys.add(with(key, copy.saltColumn, Salt.value(salt)));
    }
  }

  private static @Nullable ByteBuffer[] with(
      @Nullable ByteBuffer[] values, int index, ByteBuffer value) {
    @Nullable ByteBuffer[] changed = values.clone();
    changed[index] = value;
    return changed;
  }
}
