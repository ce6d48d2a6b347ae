package dev.keywright.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntSupplier;

/**
 * Turns Ctrl-C into an interrupt of the command's thread, so that the command can print what it has
 * and clean up, and exits with the code that the command then returns.
 */
final class Interruption {
  private static final long GRACE_SECONDS = 20;

  private Interruption() {}

  static void exitWith(IntSupplier command) {
    var code = new CompletableFuture<Integer>();
    Thread worker = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              if (!code.isDone()) {
                worker.interrupt();
                Runtime.getRuntime().halt(await(code));
              }
            }));
    try {
      code.complete(command.getAsInt());
    } finally {
      code.complete(ExitCode.BUG);
    }
    System.exit(code.join());
  }

  private static int await(CompletableFuture<Integer> code) {
    try {
      return code.get(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException _) {
      return ExitCode.INTERRUPTED;
    }
  }
}
