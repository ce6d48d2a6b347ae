package dev.keywright.cli;

import dev.keywright.core.measurement.Measurement;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.measurement.MeasurementReport;
import dev.keywright.reports.measurement.WatchView;
import dev.keywright.reports.output.Format;
import dev.keywright.reports.text.Medium;
import dev.keywright.reports.text.TerminalText;
import dev.keywright.reports.text.TextRenderer;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;

/**
 * Where {@code watch} shows its windows: redrawn in place on a terminal, else one after another.
 */
final class WatchScreen implements AutoCloseable {
  private static final String ENTER = "\u001b[?1049h\u001b[?25l\u001b[?7l";
  private static final String LEAVE = "\u001b[?7h\u001b[?25h\u001b[?1049l";
  private static final String CLEAR_LINE = "\u001b[K";
  private static final String CLEAR_BELOW = "\u001b[J";

  private final PrintWriter out;
  private final PrintWriter err;
  private final Format format;
  private final Thresholds thresholds;
  private final int top;
  private final boolean live;

  private String screen = "";
  private String basis = "";

  WatchScreen(CommandLine command, Format format, Thresholds thresholds, int top) {
    this.out = command.getOut();
    this.err = command.getErr();
    this.format = format;
    this.thresholds = thresholds;
    this.top = top;
    this.live =
        format == Format.TEXT
            && Installation.stdoutIsTerminal()
            && !"dumb".equals(System.getenv("TERM"));
    if (live) {
      out.print(ENTER);
      draw("Counting requests. Ctrl-C stops.");
    }
  }

  void show(Measurement window) throws IOException {
    if (format == Format.JSON) {
      format.write(MeasurementReport.of(window, thresholds), out, Medium.FILE);
    } else if (live) {
      screen =
          TextRenderer.render(
              new WatchView(window, thresholds, top).document(), OutputOptions.medium());
      draw(screen);
    } else {
      print(new WatchView(window, thresholds, top));
    }
    OutputOptions.requireWritten(out);
  }

  /**
   * Places each line and wraps none, so that a small terminal cuts the screen and never scrolls.
   */
  private void draw(String text) {
    List<String> lines = text.lines().toList();
    for (int row = 0; row < lines.size(); row++) {
      out.print("\u001b[" + (row + 1) + ";1H" + CLEAR_LINE + lines.get(row));
    }
    out.print(CLEAR_BELOW);
    out.flush();
  }

  private void print(WatchView view) {
    if (!view.basis().equals(basis)) {
      basis = view.basis();
      err.println(TerminalText.safe(basis));
    }
    view.lines().forEach(out::println);
  }

  /** Gives the terminal back, with the last screen left in it. */
  @Override
  public void close() {
    if (live) {
      out.print(LEAVE + screen);
      out.flush();
    }
  }
}
