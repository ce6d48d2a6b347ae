package dev.keywright.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Node;
import dev.keywright.reports.bundle.Walk;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.finding.Verdict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the tests ask of the inputs. */
record Reading(Measurement measurement) {
  static final Path FIXTURES = Path.of("src/test/resources/nodetool");

  static Reading of(Path... paths) {
    return read(List.of(paths), new byte[0]);
  }

  static Reading of(String pasted) {
    return of(pasted.getBytes(UTF_8));
  }

  static Reading of(byte[] piped) {
    return read(List.of(Walk.STDIN), piped);
  }

  static String fixture(String name) {
    try {
      return Files.readString(FIXTURES.resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Reading read(List<Path> paths, byte[] stdin) {
    try {
      return new Reading(
          Inputs.read(paths, new ByteArrayInputStream(stdin), null, Progress.SILENT));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  TableMeasurement table(String dotted) {
    return measurement.tables().stream()
        .filter(table -> table.name().dotted().equals(dotted))
        .findAny()
        .orElseThrow();
  }

  Sizes sizes(String dotted) {
    return table(dotted).sizes();
  }

  List<Node> nodes() {
    return measurement.cluster().nodes();
  }

  String notes() {
    return String.join("\n", measurement.notes());
  }

  Verdict verdict() {
    return Verdict.of(measurement, Thresholds.DEFAULT);
  }

  Finding finding(String rule) {
    return verdict().findings().stream()
        .filter(finding -> finding.rule().equals(rule))
        .findFirst()
        .orElseThrow();
  }
}
