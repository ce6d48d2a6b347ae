package dev.keywright.benchmarks;

import dev.keywright.plugin.traffic.Windows;
import dev.keywright.tally.RangeIndex;
import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.db.marshal.LongType;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.db.partitions.PartitionUpdate;
import org.apache.cassandra.dht.Murmur3Partitioner;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.schema.TableMetadata;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The writes that the plugin's hook can count in a microsecond, on four threads together, on a ring
 * of 768 ranges. With many keys the sketch keeps evicting; with one, all threads contend.
 */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Threads(4)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH calls the setup.
public class HookBenchmark {
  private static final int UPDATES = 1 << 16;

  @Param({"1", "1000000"})
  public long keys;

  @Param({"0", "1"})
  public int observers;

  private Windows windows;
  private PartitionUpdate[] updates;

  /** A thread's place among the updates. */
  @State(Scope.Thread)
  public static class Cursor {
    private int next = new SplittableRandom().nextInt(UPDATES);
  }

  @Setup
  public void setUp() {
    DatabaseDescriptor.clientInitialization();
    TableMetadata table =
        TableMetadata.builder("shop", "orders", TableId.fromUUID(UUID.randomUUID()))
            .partitioner(Murmur3Partitioner.instance)
            .addPartitionKeyColumn("key", LongType.instance)
            .addClusteringColumn("at", LongType.instance)
            .addRegularColumn("payload", UTF8Type.instance)
            .build();
    var random = new SplittableRandom(1);
    var ring = new RangeIndex(random.longs(768).toArray());
    windows = new Windows(() -> ring, Map::of);
    IntStream.range(0, observers).forEach(i -> windows.start("w" + i, Duration.ofMinutes(1)));
    updates =
        random
            .longs(UPDATES, 0, keys)
            .mapToObj(key -> update(table, key))
            .toArray(PartitionUpdate[]::new);
  }

  private static PartitionUpdate update(TableMetadata table, long key) {
    PartitionUpdate.SimpleBuilder update = PartitionUpdate.simpleBuilder(table, key);
    update.row(1L).add("payload", "text");
    return update.build();
  }

  @Benchmark
  public void write(Cursor cursor) {
    windows.countWrite(updates[cursor.next++ & (UPDATES - 1)]);
  }
}
