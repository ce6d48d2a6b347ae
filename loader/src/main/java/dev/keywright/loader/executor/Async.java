package dev.keywright.loader.executor;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loops over asynchronous steps, in constant stack however many complete at once. */
final class Async {
  private Async() {}

  static CompletionStage<Void> done() {
    return CompletableFuture.allOf();
  }

  /** Runs a step again and again until it gives false. */
  static CompletionStage<Void> repeat(Supplier<CompletionStage<Boolean>> step) {
    var end = new CompletableFuture<Boolean>();
    resume(step, end);
    return end.thenAccept(_ -> {});
  }

  /** Runs a step for each item, one after another. */
  static <T> CompletionStage<Void> inTurn(List<T> items, Function<T, CompletionStage<Void>> step) {
    return each(items, 1, step);
  }

  /** As for an iterator; one item, the usual case, costs no more than its step. */
  static <T> CompletionStage<Void> each(
      List<T> items, int atOnce, Function<T, CompletionStage<Void>> step) {
    return items.size() == 1 ? step.apply(items.getFirst()) : each(items.iterator(), atOnce, step);
  }

  /** Runs a step for each item, some at a time. After a failure it starts no more. */
  static <T> CompletionStage<Void> each(
      Iterator<T> items, int atOnce, Function<T, CompletionStage<Void>> step) {
    var failed = new AtomicBoolean();
    Supplier<CompletionStage<Boolean>> next =
        () -> {
          T item = failed.get() ? null : take(items);
          return item == null
              ? CompletableFuture.completedFuture(false)
              : step.apply(item).thenApply(_ -> true);
        };
    CompletionStage<Void> all = done();
    for (int lane = 0; lane < atOnce && hasMore(items); lane++) {
      CompletionStage<Void> ended =
          repeat(next).whenComplete((_, e) -> failed.compareAndSet(false, e != null));
      all = lane == 0 ? ended : all.thenAcceptBoth(ended, (_, _) -> {});
    }
    return all;
  }

  private static <T> @Nullable T take(Iterator<T> items) {
    synchronized (items) {
      return items.hasNext() ? items.next() : null;
    }
  }

  private static boolean hasMore(Iterator<?> items) {
    synchronized (items) {
      return items.hasNext();
    }
  }

  private static void resume(
      Supplier<CompletionStage<Boolean>> step, CompletableFuture<Boolean> end) {
    try {
      CompletableFuture<Boolean> more = step.get().toCompletableFuture();
      while (more.isDone() && more.join()) {
        more = step.get().toCompletableFuture();
      }
      CompletionStage<Boolean> pending = more;
      pending.whenComplete((again, failure) -> {
        if (failure != null) {
          end.completeExceptionally(failure);
        } else if (again) {
          resume(step, end);
        } else {
          end.complete(true);
        }
      });
    } catch (RuntimeException e) {
      end.completeExceptionally(e);
    }
  }
}
