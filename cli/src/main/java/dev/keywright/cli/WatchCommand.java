package dev.keywright.cli;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.traffic.TrafficFeed;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.output.Format;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "watch",
    description = "Watch the hottest partitions, ranges and nodes.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  keywright watch chat",
      "  keywright watch chat.messages --interval 10s --count 6 --format json"
    })
final class WatchCommand implements Callable<Integer> {
  private static final Duration SHORTEST_INTERVAL = Duration.ofMillis(100);

  /** A partition is compared with the median of this many of each table's busiest. */
  private static final int COMPARED = 500;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @Spec
  private CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "KEYSPACE[.TABLE]",
      description = "What to watch. Default: every table but Cassandra's own.")
  private @Nullable String target;

  @Option(
      names = "--interval",
      paramLabel = "TIME",
      description = "How long each window counts. Default: 2s.")
  private Duration interval = Duration.ofSeconds(2);

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Stop after this many windows. Default: at Ctrl-C.")
  private long count = Long.MAX_VALUE;

  @Option(names = "--top", paramLabel = "N", description = "Partitions to show. Default: 8.")
  private int top = 8;

  @Option(
      names = "--format",
      paramLabel = "text|json",
      converter = OutputOptions.FormatName.class,
      description = "json prints one measurement for each window. Default: text.")
  private Format format = Format.TEXT;

  @Mixin private final ConnectionOptions connection = new ConnectionOptions();
  @Mixin private final ThresholdOptions limits = new ThresholdOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    check();
    Thresholds thresholds = limits.thresholds();
    boolean partial = false;
    try (Connection cluster = connection.open();
        TrafficFeed feed = TrafficFeed.of(cluster, target, connection.jmx());
        WatchScreen screen = new WatchScreen(command.commandLine(), format, thresholds, top)) {
      for (long shown = 0; shown < count; shown++) {
        Measurement window =
            feed.next(interval, format == Format.JSON ? top : Math.max(top, COMPARED));
        screen.show(window);
        partial = window.partial();
      }
    } catch (InterruptedException stopped) {
      // Ctrl-C is how a watch ends.
    }
    return partial ? ExitCode.PARTIAL : ExitCode.FINE;
  }

  private void check() {
    if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
      throw new InputException("--interval must be at least 100ms");
    }
    if (top < 1 || count < 1) {
      throw new InputException("--top and --count must be at least 1");
    }
    if (format != Format.TEXT && format != Format.JSON) {
      throw new InputException("watch prints text or json; for a page, use measure --traffic");
    }
  }
}
