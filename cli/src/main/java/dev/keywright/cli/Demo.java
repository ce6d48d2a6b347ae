package dev.keywright.cli;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.JmxSettings;
import dev.keywright.loader.load.Load;
import dev.keywright.loader.load.LoadOptions;
import dev.keywright.loader.measure.MeasureOptions;
import dev.keywright.loader.measure.Measurer;
import dev.keywright.loader.measure.SizeSource;
import dev.keywright.loader.traffic.TrafficObserver;
import dev.keywright.loader.traffic.TrafficWindow;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.reports.demo.DemoReport;
import dev.keywright.reports.demo.Experiment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The demo's steps: those of design, load and measure, once for a naive key and once for a good
 * one.
 */
record Demo(Connection connection, Progress progress) {
  private static final Duration HISTORY = Duration.ofDays(120);
  private static final Duration TRAFFIC = Duration.ofSeconds(5);
  private static final Duration WARM_UP = Duration.ofSeconds(2);

  DemoReport run() throws IOException, InterruptedException {
    LoadOptions options = LoadOptions.of(HISTORY, null);
    progress.say("1/4 A chat, keyed by conversation alone");
    Experiment unbucketed = size(naive("chat.yaml"), options);
    progress.say("2/4 The same chat, as Keywright designs it");
    Experiment bucketed = size(designed("chat.yaml"), options);
    progress.say("3/4 Likes on a celebrity's post, keyed by post alone");
    Experiment unsalted = heat(naive("likes.yaml"), options);
    progress.say("4/4 The same likes, as Keywright designs them");
    Experiment salted = heat(designed("likes.yaml"), options);
    return new DemoReport(
        options.end(), connection.cluster(), unbucketed, bucketed, unsalted, salted);
  }

  private Experiment size(Design design, LoadOptions options) throws InterruptedException {
    return Experiment.of(design, scan(design, fill(design, options)));
  }

  private Experiment heat(Design design, LoadOptions options) throws InterruptedException {
    Load load = fill(design, options);
    Measurement sizes = scan(design, load);
    TableMeasurement table = sizes.tables().getFirst();
    requireFinished(load.runTraffic(WARM_UP, 1, progress).stopped());
    try (TrafficObserver observer = TrafficObserver.connect(connection, JmxSettings.DEFAULT);
        TrafficWindow window = observer.open(List.of(table.name()), TRAFFIC)) {
      requireFinished(load.runTraffic(TRAFFIC, 1, progress).stopped());
      TableMeasurement observed =
          table.withTraffic(window.finish(MeasureOptions.DEFAULT_TOP).get(table.name()));
      return Experiment.of(
          design,
          requireWhole(
              new Measurement(sizes.takenAt(), sizes.cluster(), List.of(observed), sizes.notes())));
    }
  }

  private Load fill(Design design, LoadOptions options) throws InterruptedException {
    Load load = Load.create(connection, design, options, Progress.SILENT);
    requireFinished(load.writeHistory(progress).stopped());
    return load;
  }

  private Measurement scan(Design design, Load load) throws InterruptedException {
    var measurer = new Measurer(connection, MeasureOptions.sizesFrom(SizeSource.SCAN), progress);
    return requireWhole(
        measurer.measure(load.keyspace().withTables(List.of(design.tables().getFirst().table()))));
  }

  private static Measurement requireWhole(Measurement measurement) {
    requireFinished(measurement.partial() ? "measuring was cut short" : null);
    return measurement;
  }

  private static void requireFinished(@Nullable String stopped) {
    if (stopped != null) {
      throw new ClusterException("the demo stopped: " + stopped);
    }
  }

  private static Design naive(String workload) throws IOException {
    return design(workload, "_before", "    bucket: none\n    salt: 1");
  }

  private static Design designed(String workload) throws IOException {
    return design(workload, "_after", "");
  }

  private static Design design(String workload, String suffix, String pins) throws IOException {
    try (InputStream template =
        Objects.requireNonNull(Demo.class.getResourceAsStream("demo/" + workload))) {
      String text = new String(template.readAllBytes(), StandardCharsets.UTF_8);
      return Designer.design(
          WorkloadReader.read(workload, text.replace("{suffix}", suffix).replace("{pins}", pins)));
    }
  }
}
