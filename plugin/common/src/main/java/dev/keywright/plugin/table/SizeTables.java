package dev.keywright.plugin.table;

import dev.keywright.plugin.size.SizeJob;
import dev.keywright.plugin.size.SizeJobs;
import dev.keywright.plugin.size.StoredSizes;
import dev.keywright.plugin.traffic.LocalState;
import dev.keywright.tally.LargestPartitions;
import dev.keywright.tally.RangeIndex;
import dev.keywright.tally.RangeTotals;
import dev.keywright.tally.SizeHistogram;
import dev.keywright.tally.SizeTally;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.cassandra.db.ColumnFamilyStore;
import org.apache.cassandra.db.marshal.BooleanType;
import org.apache.cassandra.db.marshal.BytesType;
import org.apache.cassandra.db.marshal.DoubleType;
import org.apache.cassandra.db.marshal.Int32Type;
import org.apache.cassandra.db.marshal.ListType;
import org.apache.cassandra.db.marshal.LongType;
import org.apache.cassandra.db.marshal.MapType;
import org.apache.cassandra.db.marshal.UTF8Type;
import org.apache.cassandra.db.virtual.SimpleDataSet;
import org.apache.cassandra.db.virtual.VirtualTable;
import org.apache.cassandra.dht.Murmur3Partitioner;
import org.apache.cassandra.exceptions.InvalidRequestException;
import org.apache.cassandra.schema.TableMetadata;

/**
 * The tables that size partitions: three for people, over everything on the node, and one for
 * programs, which share the ring out among the replicas.
 */
final class SizeTables {
  private static final int TOP_FOR_PEOPLE = 100;
  private static final int MOST_TOP = 1000;
  private static final Duration PEOPLE_WAIT = Duration.ofSeconds(5);
  private static final Duration PROGRAMS_WAIT = Duration.ofMillis(500);

  private final SizeJobs jobs;

  SizeTables(SizeJobs jobs) {
    this.jobs = jobs;
  }

  List<VirtualTable> all() {
    return List.of(largestPartitions(), sizeHistogram(), rangeSizes(), sizeJobs());
  }

  private VirtualTable largestPartitions() {
    return ofTable("largest_partitions", "the partitions with the most stored bytes")
        .clustering(Int32Type.instance, "rank")
        .columns(UTF8Type.instance, "key")
        .columns(LongType.instance, "token_value", "bytes")
        .rows((key, rows) -> {
          TableMetadata table = storeOf(key).metadata();
          int rank = 0;
          for (LargestPartitions.Entry partition : sizeAll(key).largest().entries()) {
            rows.row(table.keyspace, table.name, ++rank)
                .column("key", table.partitionKeyAsCQLLiteral(partition.key()))
                .column("token_value", partition.token())
                .column("bytes", partition.bytes());
          }
        });
  }

  private VirtualTable sizeHistogram() {
    return ofTable("size_histogram", "how many partitions have each number of stored bytes")
        .clustering(LongType.instance, "at_least", "at_most")
        .columns(LongType.instance, "partitions")
        .rows((key, rows) -> {
          for (SizeHistogram.Bucket bucket : sizeAll(key).histogram().buckets()) {
            rows.row(key.get(0), key.get(1), bucket.atLeast(), bucket.atMost())
                .column("partitions", bucket.count());
          }
        });
  }

  private VirtualTable rangeSizes() {
    return ofTable("range_sizes", "partitions and stored bytes by token range")
        .clustering(LongType.instance, "range_start", "range_end")
        .columns(LongType.instance, "partitions", "bytes")
        .rows((key, rows) -> {
          RangeTotals totals = sizeAll(key).totals();
          RangeIndex ranges = totals.ranges();
          for (int range : filled(totals)) {
            rows.row(key.get(0), key.get(1), ranges.start(range), ranges.end(range))
                .column("partitions", totals.partitions(range))
                .column("bytes", totals.bytes(range));
          }
        });
  }

  private SizeTally sizeAll(List<Object> key) {
    ColumnFamilyStore store = storeOf(key);
    SizeJob job =
        jobs.findOrStart(
            store.metadata().id,
            () -> new SizeJob(store, LocalState.ring(), end -> true, TOP_FOR_PEOPLE));
    return job.await(PEOPLE_WAIT)
        .orElseThrow(() ->
            new InvalidRequestException(
                "sizing "
                    + store.metadata()
                    + " is "
                    + (int) (100 * job.progress())
                    + "% done and goes on; repeat the query"))
        .tally();
  }

  private VirtualTable sizeJobs() {
    MapType<Long, Long> counts = MapType.getInstance(LongType.instance, LongType.instance, false);
    return ofTable("size_jobs", "sizes the ranges (start, end, ...); repeat until done is true")
        .key(UTF8Type.instance, "job")
        .key(Int32Type.instance, "top")
        .key(ListType.getInstance(LongType.instance, false), "ranges")
        .columns(BooleanType.instance, "done", "may_hold_deletions")
        .columns(DoubleType.instance, "progress")
        .columns(LongType.instance, "split_partitions")
        .columns(MapType.getInstance(BytesType.instance, LongType.instance, false), "largest")
        .columns(counts, "histogram", "range_partitions", "range_bytes")
        .rows((key, rows) -> {
          SizeJob job = jobs.findOrStart(key, () -> jobFor(key));
          var sizes = job.await(PROGRAMS_WAIT);
          rows.row(key.toArray())
              .column("done", sizes.isPresent())
              .column("progress", job.progress());
          sizes.ifPresent(done -> describe(done, rows));
        });
  }

  private static SizeJob jobFor(List<Object> key) {
    int top = (Integer) key.get(3);
    long[] bounds = ((List<?>) key.get(4)).stream().mapToLong(Long.class::cast).toArray();
    if (top < 1 || top > MOST_TOP || bounds.length == 0 || bounds.length % 2 != 0) {
      throw new InvalidRequestException(
          "top must be from 1 to " + MOST_TOP + ", and ranges must be pairs of tokens");
    }
    Set<Long> ends =
        IntStream.range(0, bounds.length / 2)
            .mapToObj(pair -> bounds[2 * pair + 1])
            .collect(Collectors.toSet());
    return new SizeJob(storeOf(key), new RangeIndex(bounds), ends::contains, top);
  }

  private static void describe(StoredSizes sizes, SimpleDataSet row) {
    SizeTally tally = sizes.tally();
    Map<ByteBuffer, Long> largest = new HashMap<>();
    tally.largest().entries().forEach(partition -> largest.put(partition.key(), partition.bytes()));
    Map<Long, Long> histogram = new HashMap<>();
    tally.histogram().buckets().forEach(bucket -> histogram.put(bucket.atLeast(), bucket.count()));
    Map<Long, Long> partitions = new HashMap<>();
    Map<Long, Long> bytes = new HashMap<>();
    RangeTotals totals = tally.totals();
    for (int range : filled(totals)) {
      partitions.put(totals.ranges().end(range), totals.partitions(range));
      bytes.put(totals.ranges().end(range), totals.bytes(range));
    }
    row.column("may_hold_deletions", sizes.mayHoldDeletions())
        .column("split_partitions", sizes.splitPartitions())
        .column("largest", largest)
        .column("histogram", histogram)
        .column("range_partitions", partitions)
        .column("range_bytes", bytes);
  }

  private static int[] filled(RangeTotals totals) {
    return IntStream.range(0, totals.ranges().size())
        .filter(range -> totals.partitions(range) > 0)
        .toArray();
  }

  private static Definition ofTable(String name, String comment) {
    return new Definition(name, comment).key(UTF8Type.instance, "keyspace_name", "table_name");
  }

  private static ColumnFamilyStore storeOf(List<Object> key) {
    String name = key.get(0) + "." + key.get(1);
    ColumnFamilyStore store =
        ColumnFamilyStore.getIfExists((String) key.get(0), (String) key.get(1));
    if (store == null) {
      throw new InvalidRequestException("there is no stored table " + name);
    }
    if (!(store.getPartitioner() instanceof Murmur3Partitioner)) {
      throw new InvalidRequestException(name + " has a partitioner of its own");
    }
    return store;
  }
}
