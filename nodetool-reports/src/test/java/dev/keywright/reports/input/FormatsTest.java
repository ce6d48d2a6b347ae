package dev.keywright.reports.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Tombstones;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Token;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Forms that the captured nodes do not print: older releases, DSE and ScyllaDB. */
class FormatsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          INFO [CompactionExecutor:1] 2014-01-01 08:00:02,512 CompactionController.java (line 192) Compacting large row ks/t:a b (119727385 bytes) incrementally | 'a b' | 119727385
          Jan 02 10:00:00 db1 cassandra[81]: WARN  10:00:00 Writing large partition ks/t:a/b (c) (1,500GiB) to sstable /d/nb-1-big-Data.db | 'a/b (c)' | 1610612736
          {"log":"WARN  Writing large partition ks/t:\\u003ca\\u003e (200.000MiB) to sstable /d/x\\n","stream":"stdout"} | '<a>' | 209715200
          WARN  2024-12-03 13:05:02,004 [shard 1] large_data - Writing large partition ks/t: room.0 (1073741824 bytes/100001 rows) to me-1-big-Data.db | 'room.0' | 1073741824
          WARN  Guardrail partition_size violated: Partition ks.t:7 on sstable /d/x has size 150.00MiB, this exceeds the warning threshold | 7 | 157286400
          """)
  void should_read_large_partition_warnings(String line, String key, long bytes) {
    Sizes.Partition largest = Reading.of(line).sizes("ks.t").largest().getFirst();

    assertThat(largest.key().display()).isEqualTo(key);
    assertThat(largest.bytes()).isEqualTo(bytes);
  }

  @Test
  void should_keep_the_size_when_scylla_leaves_out_the_key() {
    Sizes sizes =
        Reading.of(
                "WARN  large_data - Writing large partition ks/t:  (1200031 bytes) to me-1-big-Data.db")
            .sizes("ks.t");

    assertThat(sizes.largestPartition()).isEqualTo(new Bounds(1_200_031, null));
    assertThat(sizes.largest()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          Read 2 live and 1968 tombstone cells in ks.t for key: a\\:b:7 (see tombstone_warn_threshold). 500 columns were requested | 1968 | ('a:b', 7)
          Read 14 live and 1344 tombstoned cells in ks.t (see tombstone_warn_threshold). 5000 columns was requested | 1344 |
          Scanned over 100000 tombstones in ks.t; query aborted (see tombstone_failure_threshold) | 100000 |
          Read 1 live rows and 2000 tombstone cells for query SELECT * FROM ks.t WHERE a, b = x y, 7 LIMIT 100 (see tombstone_warn_threshold) | 2000 | ('x y', 7)
          Read 1 live rows and 2000 tombstone cells for query SELECT * FROM ks.t WHERE a = 'it''s AND' AND b = 7 AND c = 1 LIMIT 9 ALLOW FILTERING; token 1 (see tombstone_warn_threshold) | 2000 | ('it''s AND', 7)
          Read 1 live rows and 2000 tombstone cells for query SELECT * FROM ks.t WHERE token(a, b) > 5 LIMIT 9; token 1 (see tombstone_warn_threshold) | 2000 |
          Scanned over 100001 tombstones during query 'SELECT * FROM ks.t WHERE a = 'x' AND b = 7 LIMIT 100 ALLOW FILTERING' (last scanned row token was 1 and partion key was (x, 7, 1)); query aborted | 100001 | ('x', 7)
          querier - Read 3 live rows and 5000 dead rows/tombstones for ks.t partition key "x:7" {{1, pk{00}}} (see tombstone_warn_threshold) | 5000 | ('x', 7)
          """)
  void should_read_tombstone_warnings(String line, long count, String key) {
    Tombstones tombstones =
        Reading.of(
                "CREATE TABLE ks.t (a text, b int, c int, PRIMARY KEY ((a, b), c));\nWARN  " + line)
            .table("ks.t")
            .tombstones();

    assertThat(tombstones.mostPerRead()).isEqualTo(count);
    assertThat(
            tombstones.worst().stream()
                .map(partition -> partition.key().display())
                .findFirst()
                .orElse(null))
        .isEqualTo(key);
  }

  @Test
  void should_read_the_older_sampler_layout_with_and_without_table_names() {
    Reading reading =
        Reading.of(
            """
            root@db1:/# nodetool toppartitions ks t 5000
            WRITES Sampler:
              Cardinality: ~5 (256 capacity)
              Top 10 partitions:
                Partition       Count       +/-
                two words 9      9000         3
                (other:u) 17       25         0

            READS Sampler:
              Cardinality: ~0 (256 capacity)
              Top 10 partitions:
                Nothing recorded during sampling period...
            """);

    assertThat(reading.table("ks.t").traffic().window()).isEqualTo(Duration.ofSeconds(5));
    assertThat(reading.table("ks.t").traffic().hottest())
        .containsExactly(
            new Traffic.Partition(
                new PartitionKey(List.of("'two words 9'")), null, 9000L, null, 3, null));
    assertThat(reading.table("other.u").traffic().hottest().getFirst().writes()).isEqualTo(25);
  }

  @Test
  void should_read_status_with_single_tokens_unknown_loads_and_a_joining_node() {
    Reading reading =
        Reading.of(
            """
            Datacenter: east
            --  Address   Load      Owns (effective)  Host ID                               Token   Rack
            UN  10.0.0.1  1,5 GB    100,0%            d9349432-1860-4dde-b7b5-7027badd2042  -100    r 1
            DN  10.0.0.2  ?         100,0%            f2bbe1af-61cf-43cf-b28a-8fd298f03da2  100     r2
            UJ  10.0.0.3  12 bytes  ?                 2b8dec4e-3bd3-4f37-b598-32ff937563ee  0       r2
            """);

    assertThat(reading.nodes())
        .containsExactly(
            new Node(
                "10.0.0.1",
                "east",
                "r 1",
                List.of(new Token.Murmur3(-100)),
                true,
                null,
                3L << 29,
                1.0),
            new Node(
                "10.0.0.2", "east", "r2", List.of(new Token.Murmur3(100)), false, null, null, 1.0),
            new Node("10.0.0.3", "east", "r2", List.of(), true, null, 12L, 0.0));
    assertThat(reading.verdict().findings()).isEmpty();
  }

  @Test
  void should_allow_for_token_counts_where_status_shows_no_ownership() {
    String status =
        "Datacenter: east\nUN 10.0.0.1 200 GiB %d ? id1 r1\nUN 10.0.0.2 100 GiB 16 ? id2 r1\n";

    assertThat(Reading.of(status.formatted(32)).verdict().findings()).isEmpty();
    assertThat(Reading.of(status.formatted(16)).finding("unbalanced-nodes").message())
        .startsWith("Node 10.0.0.1 in east stores 200 GiB");
  }

  @Test
  void should_read_a_histogram_edge_as_an_interval() {
    Reading reading = Reading.of("Table: ks.t\nCompacted partition maximum bytes: 107964792");

    assertThat(reading.sizes("ks.t").largestPartition())
        .isEqualTo(new Bounds(89_970_661, 107_964_792L));
    assertThat(reading.finding("oversized-partition").severity()).isEqualTo(Severity.WARNING);
    assertThat(reading.finding("oversized-partition").message()).contains("may be over");
  }

  @Test
  void should_add_up_the_pieces_of_a_partition_but_not_its_snapshots() {
    Sizes sizes =
        Reading.of(
                """
                key,keyBinary,size,rowCount,directory,keyspace,table
                "a,b",612c62,70,7,/d/t/nb-1-big-Data.db,ks,t
                "a,b",612c62,50,5,/d/t/nb-2-big-Data.db,ks,t
                "a,b",612c62,70,7,/d/t/snapshots/s/nb-1-big-Data.db,ks,t
                """)
            .sizes("ks.t");

    assertThat(sizes.largest())
        .containsExactly(
            new Sizes.Partition(new PartitionKey(List.of("'a,b'")), null, 120L, 12L, null));
  }

  @Test
  void should_be_partial_after_a_damaged_line_though_no_table_was_read() {
    Reading reading = Reading.of("UN  10.0.0.1  1 GiB  16  50%  id-1  rack1\nUN  10.0.0.2  1 Gi");

    assertThat(reading.nodes()).hasSize(1);
    assertThat(reading.measurement().partial()).isTrue();
  }

  @Test
  void should_compare_nodes_known_by_host_name_though_ring_and_schema_are_known() {
    String stats = "$ nodetool -h %s tablestats\nKeyspace: ks\nTable: t\nSpace used (live): %d\n";
    Reading reading =
        Reading.of(
"""
CREATE KEYSPACE ks WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
10.0.0.1  rack1  Up  Normal  9 GiB  50%  -4611686018427387904
10.0.0.2  rack1  Up  Normal  9 GiB  50%  4611686018427387904
"""
                + stats.formatted("alpha", 8L << 30)
                + stats.formatted("beta", 1L << 30));

    assertThat(reading.finding("unbalanced-nodes").message()).contains("alpha stores 8 GiB");
  }

  @Test
  void should_keep_each_of_several_yaml_outputs_in_one_file() {
    String node =
        "ks:\n  tables:\n    t:\n      compacted_partition_maximum_bytes: %d\ntotal_number_of_tables: 1\n";

    Sizes sizes = Reading.of(node.formatted(129_557_750) + node.formatted(103)).sizes("ks.t");

    assertThat(sizes.nodes()).hasSize(2);
    assertThat(sizes.largestPartition().atMost()).isEqualTo(129_557_750);
  }

  @Test
  void should_name_the_line_of_a_figure_that_it_cannot_read() {
    Reading reading =
        Reading.of(
            "Keyspace: ks\nTable: t\nLocal write count: 5\nCompacted partition maximum bytes: 107,964,792");

    assertThat(reading.measurement().partial()).isTrue();
    assertThat(reading.notes()).contains("stdin:4: expected a whole number");
    assertThat(reading.sizes("ks.t").largestPartition()).isNull();
  }

  @Test
  void should_read_on_after_a_statement_without_its_semicolon() {
    TableMeasurement table =
        Reading.of(
                "CREATE TABLE ks.t (\nk int PRIMARY KEY)\nTable: ks.t\nCompacted partition maximum bytes: 17084")
            .table("ks.t");

    assertThat(table.schema().keyNotation()).isEqualTo("((k))");
    assertThat(table.sizes().largestPartition().atMost()).isEqualTo(17_084);
  }

  @Test
  void should_say_that_one_node_was_sampled_of_three() {
    Reading reading = Reading.of(Reading.FIXTURES.resolve("5.0/bundle/nodes/127.0.0.1"));

    assertThat(reading.verdict().unjudged())
        .anyMatch(line -> line.contains("not counted on every node"));
    assertThat(reading.measurement().partial()).isFalse();
  }

  @Test
  void should_draw_no_ring_from_two_clusters() {
    Reading reading =
        Reading.of(
            "$ nodetool ring\n10.0.0.1 r Up Normal 1 KB ? -5\n$ nodetool ring\n10.9.9.9 r Up Normal 1 KB ? 85070591730234615865843651857942052763\n");

    assertThat(reading.measurement().cluster().ring()).isEmpty();
    assertThat(reading.notes()).contains("several clusters");
  }

  @Test
  void should_take_a_requoted_or_multi_line_key_from_its_bytes() {
    Sizes sizes =
        Reading.of(
                "key,keyBinary,size,rowCount,directory,keyspace,table\n"
                    + "\"a\"\"b\",612262,90,7,/d/t/nb-1-big-Data.db,ks,t\n"
                    + "\"a\nb\",610a62,80,7,/d/t/nb-1-big-Data.db,ks,t\n"
                    + "\"a b:7\"\"\"\"\",00036120620000040000000700,70,7,/d/t/nb-1-big-Data.db,ks,t\n"
                    + "\"7:a\n\nb\",000400000007000004610a0a6200,60,7,/d/t/nb-1-big-Data.db,ks,t\n"
                    + "\"\"a b\nc:7\"\",00056120620a630000040000000700,50,7,/d/t/nb-1-big-Data.db,ks,t\n")
            .sizes("ks.t");

    assertThat(sizes.largest())
        .extracting(partition -> partition.key().display())
        .containsExactly("'a\"b'", "'a\nb'", "'a b:7'", "'7:a\n\nb'", "'a b\nc:7'");
  }

  @ParameterizedTest
  @CsvSource({"105778, WARNING", "126934, ERROR"})
  void should_call_tombstones_an_error_only_where_the_whole_bucket_aborts(
      long edge, Severity severity) {
    Reading reading =
        Reading.of(
            "Keyspace: ks\nTable: t\nLocal read count: 5\nMaximum tombstones per slice (last five minutes): "
                + edge);

    assertThat(reading.finding("tombstones").severity()).isEqualTo(severity);
  }
}
