package dev.keywright.reports.design;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.modeler.bucket.TestVector;
import dev.keywright.modeler.design.Remedy;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.predict.Prediction;
import dev.keywright.modeler.split.Candidate;
import dev.keywright.modeler.split.Split;
import dev.keywright.modeler.workload.Amount;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import dev.keywright.reports.document.Tone;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The section on one table: its CQL, reasons, predictions, functions and remedies. */
public final class TableSection {
  private TableSection() {}

  static Block of(TableDesign table, Limits limits) {
    Layout layout = table.layout();
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Code("cql", String.join("\n", Ddl.create(List.of(table.table())))));
    blocks.add(reasons(table));
    blocks.add(facts(layout, table.prediction(), limits));
    Split split = table.split();
    if (split != null && !split.rejected().isEmpty()) {
      blocks.add(new Block.Paragraph(split.reason()));
      if (showsCandidates(table)) {
        blocks.add(candidates(split));
      }
    }
    for (Origin.Bucketed next : layout.bucket().stream().toList()) {
      blocks.addAll(
          function(
              layout.column(next), next.bucket().specification(), next.bucket().testVectors()));
    }
    for (Origin.Salted next : layout.salt().stream().toList()) {
      var salt = new SaltFunction(layout, next);
      blocks.addAll(function(layout.column(next), salt.specification(), salt.testVectors()));
    }
    if (layout.bucket().isPresent() || layout.salt().isPresent()) {
      blocks.add(
          new Block.Note(
              "Before you go live, pin %s on its queries: once rows exist, another width or hash count hides them. A batch or condition is atomic within one piece only."
                  .formatted(pins(layout))));
    }
    if (!table.remedies().isEmpty()) {
      blocks.add(remedies(table.remedies()));
    }
    return new Block.Section("Table " + layout.name(), blocks);
  }

  static Block of(SaltDirectory directory) {
    return new Block.Section(
        "Table " + directory.table().name().name(),
        new Block.Code("cql", Ddl.createTable(directory.table())),
        new Block.Paragraph(
            "The salt count of each hot key; a key that is not here has 1. List a key before its first row: an entry, or its absence, can then be cached. To salt a key that already has rows, copy them to their new partitions first; the count of a counter alone can be raised at any time."),
        new Block.Code("cql", directory.write() + ";\n" + directory.read() + ";"));
  }

  /** Why each part of a table is as it is. */
  public static Block reasons(TableDesign table) {
    return new Block.Bullets(
        table.reasons().stream()
            .map(next -> "`" + next.subject() + "`: " + next.text() + ".")
            .toList());
  }

  /** A predicted rate of requests: by the day where that is below one in ten seconds. */
  public static Cell rate(@Nullable Double perSecond) {
    return perSecond == null || perSecond >= 0.1
        ? Cell.perSecond(perSecond)
        : Cell.figure(
            Counts.format(perSecond * Duration.ofDays(1).toSeconds()) + "/day", perSecond);
  }

  /** A key that needs no split has only finer ones to reject, which are not worth a table. */
  static boolean showsCandidates(TableDesign table) {
    Split split = table.split();
    return split != null
        && !split.rejected().isEmpty()
        && (table.layout().bucket().isPresent() || table.layout().salt().isPresent());
  }

  private static Block facts(Layout layout, Prediction prediction, Limits limits) {
    Duration window = prediction.window();
    String when =
        window == null
            ? ""
            : (prediction.bounded() ? " from " : " after ") + Durations.format(window);
    List<Block.Fact> facts = new ArrayList<>();
    if (layout.table().clustering().isEmpty()) {
      facts.add(size("Each partition", prediction.largest(), when, limits));
    } else {
      facts.add(size("Largest partition", prediction.largest(), when, limits));
      facts.add(size("Typical partition", prediction.typical(), when, limits));
    }
    if (prediction.writesPerSecond() == null && prediction.readsPerSecond() == null) {
      facts.add(heat("Hottest", null, 0));
    } else {
      facts.add(heat("Hottest: writes", prediction.writesPerSecond(), limits.writesPerPartition()));
      facts.add(heat("Hottest: reads", prediction.readsPerSecond(), limits.readsPerPartition()));
    }
    Amount most = prediction.holdsUpTo();
    if (most != null) {
      String size =
          most instanceof Amount.Rate
              ? Counts.format(most.rowsIn(Duration.ofDays(1))) + " rows a day"
              : Counts.of(Math.floor(most.rowsIn(Duration.ZERO)), "row");
      double writes = limits.writesPerPartition() * layout.salts();
      facts.add(
          new Block.Fact(
              "Holds up to",
              size,
              "on one key, and a peak of " + Counts.perSecond(writes),
              Tone.PLAIN));
    }
    if (prediction.longestPeak() != null) {
      facts.add(
          new Block.Fact(
              "Longest peak",
              Durations.format(prediction.longestPeak()),
              "in all for one partition; more takes it over the size limit",
              Tone.PLAIN));
    }
    return new Block.Facts(facts);
  }

  private static Block remedies(List<Remedy> remedies) {
    return new Block.Section(
        "Ways to relieve the largest key",
        new Block.Bullets(
            remedies.stream()
                .map(next -> "%s: %s. Price: %s.".formatted(next.name(), next.gain(), next.price()))
                .toList()));
  }

  /** The pins that keep a table's split as it is. */
  private static String pins(Layout layout) {
    String bucket = layout.bucket().map(next -> next.bucket().label()).orElse("none");
    String salt =
        layout
            .salt()
            .map(next -> next.count() + (next.directory() == null ? "" : " for hot keys"))
            .orElse("1");
    return "`bucket: " + bucket + "` and `salt: " + salt + "`";
  }

  private static Block.Fact size(
      String label, Prediction.@Nullable Size size, String when, Limits limits) {
    if (size == null) {
      return new Block.Fact(label, "unknown", "not stated for this key", Tone.MUTED);
    }
    return new Block.Fact(
        label,
        ByteSizes.format(size.bytes()),
        Counts.of(Math.rint(size.rows()), "row")
            + ", "
            + Counts.of(Math.rint(size.cells()), "cell")
            + when,
        size.bytes() > limits.partitionBytes() ? Tone.BAD : Tone.PLAIN);
  }

  private static Block.Fact heat(String label, @Nullable Double rate, double limit) {
    return rate == null
        ? new Block.Fact(label, "unknown", "no peak is stated", Tone.MUTED)
        : new Block.Fact(label, rate(rate).text(), "", rate > limit ? Tone.BAD : Tone.PLAIN);
  }

  private static Block candidates(Split split) {
    return new Grid(
            List.of("Candidate", "Largest", "Writes", "Fan-out", "Verdict"),
            Stream.concat(
                    Stream.of(row(split.chosen(), Cell.text("chosen").in(Tone.GOOD))),
                    split.rejected().stream()
                        .map(next -> row(next.candidate(), Cell.text(next.reason()))))
                .toList())
        .withoutUnknownColumns();
  }

  private static List<Cell> row(Candidate candidate, Cell verdict) {
    return List.of(
        Cell.text(candidate.label()),
        candidate.bytes() == 0 ? Cell.UNKNOWN : Cell.bytes(candidate.bytes()),
        candidate.writesPerSecond() == 0 ? Cell.UNKNOWN : rate(candidate.writesPerSecond()),
        Cell.count(candidate.partitionsPerRead()),
        verdict);
  }

  private static List<Block> function(
      Optional<Column> column, String specification, List<TestVector> vectors) {
    String name = column.orElseThrow().name();
    Block sentence = new Block.Paragraph("`" + name + "` is " + specification + ".");
    return vectors.isEmpty()
        ? List.of(sentence)
        : List.of(
            sentence,
            new Grid(
                List.of("Test vector", name),
                vectors.stream()
                    .map(next -> List.of(Cell.code(next.input()), Cell.code(next.output())))
                    .toList()));
  }
}
