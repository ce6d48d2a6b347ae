package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.unit.Counts;
import dev.keywright.core.unit.Durations;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Cell;
import dev.keywright.reports.document.Grid;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Everything that is known of one table. */
public record TableView(TableMeasurement table, Limits limits) {
  private static final int KEYS_IN_TEXT = 10;
  private static final int KEYS_IN_HTML = 1000;
  private static final int KEYS_IN_BRIEF = 10;

  /** The table's sections. One with no data says which command would fill it. */
  public List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    key().ifPresent(blocks::add);
    blocks.add(new Block.Section("Size", size().map(this::sizeBlocks).orElse(List.of(sizeHint()))));
    blocks.add(
        new Block.Section(
            "Traffic", traffic().map(this::trafficBlocks).orElse(List.of(trafficHint()))));
    List<Block> nodes = new NodesOfTable(this).blocks();
    if (!nodes.isEmpty()) {
      blocks.add(new Block.Section("Nodes", nodes));
    }
    if (table.tombstones() != null) {
      blocks.add(tombstones(table.tombstones()));
    }
    return blocks;
  }

  /** The figures alone, for a table among hundreds. */
  List<Block> brief() {
    List<Block> blocks = new ArrayList<>();
    key().ifPresent(blocks::add);
    size()
        .ifPresent(size -> {
          blocks.add(size.facts());
          size.histogram(size).ifPresent(blocks::add);
          size.largest(KEYS_IN_BRIEF, KEYS_IN_BRIEF, false).ifPresent(blocks::add);
        });
    traffic()
        .ifPresent(traffic -> {
          blocks.add(traffic.facts());
          traffic.hottest(KEYS_IN_BRIEF, KEYS_IN_BRIEF, false).ifPresent(blocks::add);
        });
    return blocks.isEmpty() ? List.of(sizeHint()) : blocks;
  }

  Optional<SizeView> size() {
    Sizes sizes = table.sizes();
    return sizes == null
        ? Optional.empty()
        : Optional.of(new SizeView(sizes, table.schema(), limits.partitionBytes()));
  }

  Optional<TrafficView> traffic() {
    Traffic traffic = table.traffic();
    return traffic == null
        ? Optional.empty()
        : Optional.of(new TrafficView(traffic, table.schema(), limits));
  }

  Optional<Block> key() {
    return Optional.ofNullable(table.schema())
        .map(schema -> new Block.Paragraph("Primary key `" + schema.keyNotation() + "`"));
  }

  Block sizeHint() {
    return hint("Partition sizes were not measured.", "");
  }

  Block trafficHint() {
    return hint("Requests were not counted.", " --traffic 30s");
  }

  private List<Block> sizeBlocks(SizeView size) {
    List<Block> blocks = new ArrayList<>(Provenance.gaps(size.sizes().coverage()));
    blocks.add(size.facts());
    Loads loads = size.loads();
    Optional<Block> ring = loads.ring(loads);
    ring.ifPresent(blocks::add);
    size.histogram(size).or(() -> size.percentiles(table.percentiles())).ifPresent(blocks::add);
    size.largest(KEYS_IN_HTML, KEYS_IN_TEXT, true).ifPresent(blocks::add);
    if (ring.isEmpty() && size.sizes().histogram().isEmpty() && size.sizes().rows() == null) {
      blocks.add(hint("For every large key, the spread of sizes and the load round the ring:", ""));
    }
    blocks.add(size.source());
    return blocks;
  }

  private List<Block> trafficBlocks(TrafficView traffic) {
    List<Block> blocks = new ArrayList<>(Provenance.gaps(traffic.traffic().coverage()));
    Duration window = traffic.traffic().window();
    if (window != null && traffic.traffic().idle() && !traffic.traffic().coverage().partial()) {
      blocks.add(new Block.Paragraph("No requests arrived in " + Durations.format(window) + "."));
      blocks.add(traffic.source());
      return blocks;
    }
    blocks.add(traffic.facts());
    Loads loads = traffic.loads();
    loads.ring(loads).ifPresent(blocks::add);
    traffic.heatmap().ifPresent(blocks::add);
    traffic.hottest(KEYS_IN_HTML, KEYS_IN_TEXT, true).ifPresent(blocks::add);
    if (traffic.traffic().heatmap() == null) {
      String missing =
          traffic.traffic().hottest().isEmpty()
              ? "For the hottest keys, and with the plugin a heatmap of time and token:"
              : "With the plugin on the nodes, this also draws a heatmap of time and token:";
      blocks.add(hint(missing, " --traffic 30s"));
    }
    blocks.add(traffic.source());
    return blocks;
  }

  private Block tombstones(Tombstones tombstones) {
    List<Block.Fact> facts = new ArrayList<>();
    addKnown("Most in one read", tombstones.mostPerRead(), facts);
    addKnown("Mean in a read", tombstones.meanPerRead(), facts);
    addKnown("Warnings logged", tombstones.warnings(), facts);
    List<List<Cell>> rows =
        tombstones.worst().stream()
            .limit(KEYS_IN_HTML)
            .map(worst ->
                List.of(KeyCells.of(worst.key(), table.schema()), Cell.count(worst.tombstones())))
            .toList();
    List<Block> blocks = new ArrayList<>(List.of(new Block.Facts(facts)));
    if (!rows.isEmpty()) {
      blocks.add(new Grid(List.of("Partition", "Tombstones"), rows, KEYS_IN_TEXT));
    }
    blocks.add(Provenance.note(tombstones.source(), ""));
    return new Block.Section("Tombstones", blocks);
  }

  private static void addKnown(String label, @Nullable Number count, List<Block.Fact> facts) {
    if (count != null) {
      facts.add(new Block.Fact(label, Counts.format(count.doubleValue())));
    }
  }

  /** The name is one of the user's, so it goes into a command only if a shell would leave it be. */
  private Block hint(String missing, String options) {
    String name = table.name().dotted();
    return new Block.Hint(
        missing,
        "keywright measure " + (name.matches("\\w+\\.\\w+") ? name : "KEYSPACE.TABLE") + options);
  }
}
