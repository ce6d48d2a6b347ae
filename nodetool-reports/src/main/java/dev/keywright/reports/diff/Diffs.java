package dev.keywright.reports.diff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.reports.finding.Thresholds;
import dev.keywright.reports.output.Report;
import dev.keywright.reports.saved.SavedMeasurement;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Compares two files as what they turn out to be. Each is read once, so it may be a pipe. */
public final class Diffs {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern JSON = Pattern.compile("[^\\w#]*?\\{");
  private static final Pattern ENTITIES = Pattern.compile("(?i)\\bentities[\"']?\\h*:");
  private static final Pattern YAML_NAME = Pattern.compile("(?i)\\.ya?ml$");

  private Diffs() {}

  /**
   * The diff of two saved measurements, or of two workloads.
   *
   * @throws InputException for any other two files
   */
  public static Report of(Path older, Path newer, Thresholds thresholds) throws IOException {
    Object before = read(older);
    Object after = read(newer);
    String subtitle = older + " → " + newer;
    if (before instanceof Measurement then && after instanceof Measurement now) {
      return MeasurementDiff.of(subtitle, then, now, thresholds);
    } else if (before instanceof Design then && after instanceof Design now) {
      return new WorkloadDiff(subtitle, then, now, thresholds.accepted());
    }
    boolean workloadFirst = before instanceof Design;
    throw new InputException(
        "%s is a workload and %s is a measurement; diff compares two of a kind"
            .formatted(workloadFirst ? older : newer, workloadFirst ? newer : older));
  }

  /** A {@link Measurement} or a {@link Design}. */
  private static Object read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw neither(file);
    }
    try (var in = new PushbackInputStream(Files.newInputStream(file), HEAD_BYTES)) {
      byte[] bytes = in.readNBytes(HEAD_BYTES);
      in.unread(bytes);
      String head = new String(bytes, ISO_8859_1);
      boolean entities = ENTITIES.matcher(head).find() && !head.contains("\"formatVersion\"");
      if (!entities && JSON.matcher(head).lookingAt()) {
        return SavedMeasurement.read(file.toString(), in);
      } else if (entities || YAML_NAME.matcher(file.toString()).find()) {
        return Designer.design(WorkloadReader.read(file.toString(), in));
      }
      throw neither(file);
    }
  }

  private static InputException neither(Path file) {
    return new InputException(
        file
            + " is neither a saved measurement nor a workload; keywright report --format json saves nodetool output as a measurement");
  }
}
