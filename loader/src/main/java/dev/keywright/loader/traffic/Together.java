package dev.keywright.loader.traffic;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * Does one step on all nodes at once, so that their windows line up.
 *
 * <p>An interrupt neither cuts a step short nor is lost. Ctrl-C is when a window most needs to be
 * closed and read, and every call on a node has its own time limit.
 */
final class Together {
  private Together() {}

  interface Step<N, R> {
    R on(N node) throws InterruptedException;
  }

  interface Action<N> {
    void on(N node) throws InterruptedException;
  }

  static <N, R> List<R> map(List<N> nodes, Step<N, R> step) {
    List<CompletableFuture<R>> results =
        nodes.stream()
            .map(node -> CompletableFuture.supplyAsync(() -> run(step, node), Together::spawn))
            .toList();
    return results.stream().map(CompletableFuture::join).toList();
  }

  static <N> void each(List<N> nodes, Action<N> action) {
    map(
        nodes,
        node -> {
          action.on(node);
          return true;
        });
  }

  private static <N, R> R run(Step<N, R> step, N node) {
    try {
      return step.on(node);
    } catch (InterruptedException _) {
      throw new CancellationException("a thread that nothing interrupts was interrupted");
    }
  }

  private static void spawn(Runnable work) {
    Thread.ofPlatform().name("keywright-traffic").daemon().start(work);
  }
}
