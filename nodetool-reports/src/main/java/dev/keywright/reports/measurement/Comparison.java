package dev.keywright.reports.measurement;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.reports.document.Block;
import dev.keywright.reports.document.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** One table before, beside one after. Each pair of charts is on one scale. */
public record Comparison(Side before, Side after, Limits limits) {
  private static final int KEYS = 5;

  /**
   * One of the two.
   *
   * @param label its heading
   * @param findings shown under its charts
   */
  public record Side(String label, TableMeasurement table, List<Finding> findings) {}

  /** The keys, sizes, histograms, rings, nodes, largest partitions and findings. */
  public Block size() {
    var rows = new Rows<>(TableView::size);
    rows.add((own, _) -> Optional.of(own.facts()), TableView::sizeHint);
    rows.add(SizeView::histogram);
    rows.add((own, other) -> own.loads().ring(other.loads()));
    rows.add((own, other) -> own.loads().bars(other.loads()));
    rows.add((own, _) -> own.largest(KEYS, KEYS, false));
    rows.add((own, _) -> Optional.of(own.source()));
    return rows.beside();
  }

  /** The keys, rates, rings, nodes, heatmaps, hottest partitions and findings. */
  public Block heat() {
    var rows = new Rows<>(TableView::traffic);
    rows.add((own, _) -> Optional.of(own.facts()), TableView::trafficHint);
    rows.add((own, other) -> own.loads().ring(other.loads()));
    rows.add((own, other) -> own.loads().bars(other.loads()));
    rows.add((own, _) -> own.heatmap());
    rows.add((own, _) -> own.hottest(KEYS, KEYS, false));
    rows.add((own, _) -> Optional.of(own.source()));
    return rows.beside();
  }

  /** The two columns, filled a row at a time so that like stays beside like. */
  private final class Rows<V> {
    /** Keeps a row's place on the side that has nothing for it. */
    private static final Block NOTHING = new Block.Note("");

    private final TableView leftTable = new TableView(before.table(), limits);
    private final TableView rightTable = new TableView(after.table(), limits);
    private final Optional<V> leftView;
    private final Optional<V> rightView;
    private final List<Block> left = new ArrayList<>();
    private final List<Block> right = new ArrayList<>();

    Rows(Function<TableView, Optional<V>> aspect) {
      leftView = aspect.apply(leftTable);
      rightView = aspect.apply(rightTable);
      row(leftTable.key(), rightTable.key());
    }

    void add(BiFunction<V, V, Optional<Block>> part) {
      row(draw(part, leftView, rightView), draw(part, rightView, leftView));
    }

    void add(BiFunction<V, V, Optional<Block>> part, Function<TableView, Block> otherwise) {
      left.add(draw(part, leftView, rightView).orElse(otherwise.apply(leftTable)));
      right.add(draw(part, rightView, leftView).orElse(otherwise.apply(rightTable)));
    }

    Block beside() {
      row(findings(before), findings(after));
      return new Block.Beside(
          new Block.Section(before.label(), left), new Block.Section(after.label(), right));
    }

    private Optional<Block> draw(
        BiFunction<V, V, Optional<Block>> part, Optional<V> own, Optional<V> other) {
      return own.flatMap(view -> part.apply(view, other.orElse(view)));
    }

    private static Optional<Block> findings(Side side) {
      return side.findings().isEmpty()
          ? Optional.empty()
          : Optional.of(new Findings(side.findings()));
    }

    private void row(Optional<Block> first, Optional<Block> second) {
      if (first.isPresent() || second.isPresent()) {
        left.add(first.orElse(NOTHING));
        right.add(second.orElse(NOTHING));
      }
    }
  }
}
