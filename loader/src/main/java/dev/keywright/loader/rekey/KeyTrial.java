package dev.keywright.loader.rekey;

import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.schema.Table;
import dev.keywright.loader.scan.Agreement;
import dev.keywright.loader.scan.Reading;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.TimeColumn;
import dev.keywright.modeler.rekey.Trial;
import dev.keywright.modeler.size.SizeModel;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One pass over a table that sizes the partitions of every candidate key. */
final class KeyTrial implements AutoCloseable {
  private final Table table;
  private final @Nullable TimeColumn time;
  private final Ring ring;
  private final Function<Table, SizeModel> models;
  private final List<Score> scores;

  KeyTrial(Brief brief, List<NewKey> keys, Ring ring, Function<Table, SizeModel> models) {
    this.ring = ring;
    this.models = models;
    table = brief.table();
    time = brief.time().orElse(null);
    scores = keys.stream().map(key -> new Score(key, ring.ranges().size())).toList();
  }

  TrialSink sink() {
    return new TrialSink(table, time, scores, models, ring);
  }

  Trial result(Reading<TrialSink> reading, Replication replication) {
    var census = new CensusTaker(table);
    reading.sinks().forEach(sink -> census.merge(sink.finish()));
    Optional<List<List<Node>>> replicas = ring.replicas(replication);
    String caveat = reading.agreement().caveat().strip();
    Certainty whole =
        reading.agreement() == Agreement.AGREED ? Certainty.EXACT : Certainty.ESTIMATE;
    return new Trial(
        scores.stream().map(score -> score.outcome(replicas)).toList(),
        census.census(),
        reading.coverage(),
        reading.coverage().partial() ? Certainty.BOUND : whole,
        caveat.isEmpty() ? List.of() : List.of(caveat));
  }

  @Override
  public void close() {
    scores.forEach(Score::close);
  }
}
