package dev.keywright.loader.rekey;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Ring;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.scan.Agreement;
import dev.keywright.loader.scan.Reading;
import dev.keywright.modeler.rekey.Advice;
import dev.keywright.modeler.rekey.Brief;
import dev.keywright.modeler.rekey.Heat;
import dev.keywright.modeler.rekey.NewKey;
import dev.keywright.modeler.rekey.Proposal;
import dev.keywright.modeler.rekey.Trial;
import dev.keywright.modeler.size.SizeModel;
import dev.keywright.modeler.size.Writes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of one table, given in its order, and a pass over them as a scan would make it. */
final class Rows {
  static final Instant NOW = Instant.parse("2025-01-01T00:00:00Z");

  final Schema schema;
  final Table table;
  final List<SizeModel.Values> all = new ArrayList<>();
  int passes;

  Rows(String definition) {
    schema = CqlParser.schema("test", "CREATE TABLE ks." + definition);
    table = schema.tables().getFirst();
  }

  /** Values in the order of {@link Table#columns}. */
  Rows add(Object... values) {
    ByteBuffer[] row =
        Arrays.stream(values)
            .map(v ->
                v == null ? null : CodecRegistry.DEFAULT.codecFor(v).encode(v, ProtocolVersion.V4))
            .toArray(ByteBuffer[]::new);
    all.add(column -> row[column]);
    return this;
  }

  Advice advise(long limit, Proposal proposal, Duration span, Heat heat)
      throws InterruptedException {
    var limits = new Limits(limit, 1000, 3000, 32);
    var brief =
        new Brief(
            table,
            new Brief.Setting(schema, 3, 1),
            proposal,
            limits,
            span,
            heat,
            new TableName("ks", "twin"));
    return Advice.seek(brief, keys -> pass(brief, keys), NOW);
  }

  Advice advise(long limit) throws InterruptedException {
    return advise(limit, Proposal.NONE, null, null);
  }

  /** Deals the partitions to two workers in turn. */
  private Trial pass(Brief brief, List<NewKey> keys) {
    passes++;
    Ring ring =
        new Ring(Partitioner.MURMUR3, List.of(node(1, -1L << 62), node(2, 0), node(3, 1L << 62)));
    try (var trial =
        new KeyTrial(
            brief,
            keys,
            ring,
            shape -> new SizeModel(shape, Writes.over(Duration.ofHours(1), table, 1)))) {
      List<TrialSink> sinks = List.of(trial.sink(), trial.sink());
      int partition = 0;
      for (int i = 0; i < all.size(); i++) {
        TrialSink sink = sinks.get(partition % 2);
        sink.add(all.get(i));
        if (i + 1 == all.size() || !key(i + 1).equals(key(i))) {
          sink.endPartition(key(i), 0);
          partition++;
        }
      }
      return trial.result(
          new Reading<>(sinks, Coverage.COMPLETE, false, Agreement.AGREED),
          Replication.ofFactor(1));
    }
  }

  private ByteBuffer key(int row) {
    return KeyCodec.pack(
        IntStream.range(0, table.partitionKey().size()).mapToObj(all.get(row)::get).toList());
  }

  private static Node node(int number, long token) {
    return new Node(
        "127.0.0." + number,
        "dc",
        "rack",
        List.of(new Token.Murmur3(token)),
        true,
        null,
        null,
        null);
  }
}
