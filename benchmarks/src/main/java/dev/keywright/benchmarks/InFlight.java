package dev.keywright.benchmarks;

import java.util.concurrent.CompletionStage;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a fixed number of asynchronous requests under way, and fails with the first that fails. */
final class InFlight {
  private final int limit;
  private final Semaphore free;
  private volatile @Nullable Throwable failure;

  InFlight(int limit) {
    this.limit = limit;
    free = new Semaphore(limit);
  }

  void submit(Supplier<? extends CompletionStage<?>> request) throws InterruptedException {
    free.acquire();
    rethrow();
    request
        .get()
        .whenComplete((_, error) -> {
          if (error != null) {
            failure = error;
          }
          free.release();
        });
  }

  void drain() throws InterruptedException {
    free.acquire(limit);
    free.release(limit);
    rethrow();
  }

  private void rethrow() {
    if (failure != null) {
      throw new IllegalStateException("a request failed", failure);
    }
  }
}
