package dev.keywright.loader.rekey;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.scan.PartitionSink;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.TimeColumn;
import dev.keywright.modeler.size.SizeModel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows each row that one worker reads to the census and to every candidate key. */
final class TrialSink implements PartitionSink {
  private final CensusTaker census;
  private final Shape present;
  private final List<Shape> shapes;
  private final List<Cutter> cutters = new ArrayList<>();
  private final List<Score> presentScores;
  private final @Nullable TimeColumn time;
  private final int timeIndex;
  private final int firstClustering;

  private SizeModel.Values lastRow = _ -> null;
  private boolean staticOnly;

  TrialSink(
      Table table,
      @Nullable TimeColumn time,
      List<Score> scores,
      Function<Table, SizeModel> models,
      Ring ring) {
    this.time = time;
    timeIndex = time == null ? -1 : table.columns().indexOf(time.column());
    firstClustering = table.clustering().isEmpty() ? -1 : table.partitionKey().size();
    census = new CensusTaker(table);
    present = new Shape(NewKey.current(table), models);
    presentScores = scores.stream().filter(score -> score.key().isCurrent()).toList();
    Map<NewKey, Shape> byColumns = new HashMap<>(Map.of(NewKey.current(table), present));
    for (Score score : scores) {
      Shape shape = byColumns.computeIfAbsent(score.key().unsplit(), key -> new Shape(key, models));
      cutters.add(new Cutter(score, shape, ring));
    }
    shapes = List.copyOf(byColumns.values());
  }

  @Override
  public void row(Row row) {
    add(row::getBytesUnsafe);
  }

  void add(SizeModel.Values values) {
    lastRow = values;
    staticOnly = firstClustering >= 0 && values.get(firstClustering) == null;
    if (staticOnly) {
      return;
    }
    Long millis = millis(values);
    for (Shape shape : shapes) {
      shape.read(values);
    }
    census.row(values, present.rowBytes(), millis);
    for (Cutter cutter : cutters) {
      cutter.row(values, millis);
    }
  }

  @Override
  public void endPartition(ByteBuffer key, int range) {
    double overhead = present.overhead(key.remaining(), lastRow);
    census.endPartition(key, overhead);
    if (staticOnly) {
      presentScores.forEach(score -> score.addWhole(new Piece(0, range, overhead)));
    }
    cutters.forEach(Cutter::endPartition);
  }

  /** The rows that were read still count, as the figures of a partial pass are lower bounds. */
  @Override
  public void abandonPartition() {
    census.forgetPartition();
    cutters.forEach(Cutter::endPartition);
  }

  /** Hands every piece that is still held to its score. */
  CensusTaker finish() {
    cutters.forEach(Cutter::finish);
    return census;
  }

  private @Nullable Long millis(SizeModel.Values row) {
    if (time == null) {
      return null;
    }
    ByteBuffer value = row.get(timeIndex);
    return value == null || !value.hasRemaining() ? null : time.format().millis(value);
  }
}
