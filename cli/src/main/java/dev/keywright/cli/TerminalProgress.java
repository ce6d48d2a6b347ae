package dev.keywright.cli;

import dev.keywright.core.progress.Progress;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.text.TerminalText;
import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import picocli.CommandLine.Model.CommandSpec;

/** Progress on stderr: a bar for each task on a terminal, else a line. */
final class TerminalProgress implements Progress {
  private static final int WIDTH = 79;
  private static final int LABEL_WIDTH = 34;
  private static final String CLEAR_LINE = "\r\u001b[K";

  private final PrintWriter err;
  private final boolean terminal = Installation.stderrIsTerminal();

  private TerminalProgress(PrintWriter err) {
    this.err = err;
  }

  static Progress of(CommandSpec command) {
    return new TerminalProgress(command.commandLine().getErr());
  }

  @Override
  public void say(String line) {
    err.println((terminal ? CLEAR_LINE : "") + TerminalText.safe(line));
  }

  @Override
  public Task start(String label, long total) {
    if (!terminal) {
      say(label);
      return SILENT.start(label, total);
    }
    String name = TerminalText.safe(label);
    ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(
                name.length() > LABEL_WIDTH ? name.substring(0, LABEL_WIDTH - 1) + "…" : name)
            .setInitialMax(total > 0 ? total : -1)
            .setStyle(ProgressBarStyle.UNICODE_BLOCK)
            .setUpdateIntervalMillis(200)
            .hideEta()
            .continuousUpdate()
            .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
            .build();
    return new Task() {
      @Override
      public void advance(long steps) {
        bar.stepBy(steps);
      }

      @Override
      public void close() {
        // On an interrupted thread the bar would not wait for its last draw.
        boolean interrupted = Thread.interrupted();
        bar.close();
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
        say(label + ": " + Durations.format(bar.getTotalElapsed()));
      }
    };
  }

  private void draw(String bar) {
    err.print(CLEAR_LINE + bar);
    err.flush();
  }
}
