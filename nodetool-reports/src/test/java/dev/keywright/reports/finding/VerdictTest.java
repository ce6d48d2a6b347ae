package dev.keywright.reports.finding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Limits;
import dev.keywright.core.finding.Severity;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Bounds;
import dev.keywright.core.measurement.Certainty;
import dev.keywright.core.measurement.Cluster;
import dev.keywright.core.measurement.Coverage;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.measurement.Sizes;
import dev.keywright.core.measurement.Source;
import dev.keywright.core.measurement.TableMeasurement;
import dev.keywright.core.measurement.Traffic;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.ring.Node;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.ring.Token;
import dev.keywright.core.ring.TokenRange;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static final long MIB = 1 << 20;
  private static final TableName NAME = new TableName("ks", "t");
  private static final String SERIES = "(k text, at timestamp, PRIMARY KEY (k, at))";
  private static final Replication ONE_REPLICA = Replication.ofFactor(1);
  private static final List<TokenRange> SLICES =
      Partitioner.MURMUR3.split(Partitioner.MURMUR3.wholeRing(), 24);

  /** Six nodes that own equal parts. */
  private static final Cluster CLUSTER =
      new Cluster(
          null,
          Partitioner.MURMUR3,
          IntStream.range(0, 6)
              .mapToObj(node ->
                  new Node(
                      "n" + node,
                      "dc",
                      "r",
                      IntStream.range(0, 4).mapToObj(i -> SLICES.get(6 * i + node).end()).toList(),
                      true,
                      null,
                      null,
                      null))
              .toList());

  @Test
  void should_trace_a_hot_key_to_its_range_and_node() {
    Map<List<String>, Long> writes = uniform(500, 10);
    writes.put(List.of("'star'"), 40_000L);

    List<Finding> findings = judge(CLUSTER, null, traffic(writes), SERIES).findings();

    assertThat(findings)
        .extracting(finding -> finding.rule() + " " + finding.severity())
        .containsExactly("hot-partition ERROR", "unbalanced-nodes WARNING", "hot-range INFO");
    assertThat(findings).extracting(finding -> finding.key().display()).containsOnly("'star'");
    assertThat(findings.get(0).message()).contains("4,000 writes/s");
    assertThat(findings.get(0).fix()).contains("a salt of 5 values, hashed from `at`");
    assertThat(findings.get(1).evidence())
        .contains("One hot key, at 4,000 writes/s, explains the gap.");
  }

  @Property(tries = 60, seed = "1")
  void should_find_nothing_in_uniform_traffic(
      @ForAll @IntRange(min = 2, max = 3000) int keys,
      @ForAll @IntRange(min = 1, max = 50_000) int each) {
    assertThat(judge(CLUSTER, null, traffic(uniform(keys, each)), SERIES).findings()).isEmpty();
  }

  @Property(tries = 60, seed = "2")
  void should_find_nothing_in_a_well_salted_key(@ForAll @IntRange(min = 2, max = 64) int salts) {
    Map<List<String>, Long> writes = uniform(200, 2);
    IntStream.range(0, salts).forEach(salt -> writes.put(List.of("'star'", "" + salt), 8000L));

    assertThat(judge(CLUSTER, null, traffic(writes), SERIES).findings()).isEmpty();
  }

  @Test
  void should_find_nothing_when_idle_or_when_the_lead_is_within_the_error() {
    var noisy =
        new Traffic.Partition(new PartitionKey(List.of("1")), null, 50_000L, null, 49_900, null);

    assertThat(judge(CLUSTER, null, traffic(Map.of(List.of("1"), 300L)), SERIES).findings())
        .isEmpty();
    assertThat(judge(CLUSTER, null, sampled(noisy), SERIES).findings()).isEmpty();
  }

  @Test
  void should_judge_reads_by_their_own_limit() {
    Finding finding =
        judge(
                CLUSTER,
                null,
                sampled(
                    new Traffic.Partition(
                        new PartitionKey(List.of("1")), null, 0L, 20_000L, 0, null)),
                SERIES)
            .findings()
            .getFirst();

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.message()).contains("2,000 reads/s", "3,000 reads/s");
    assertThat(finding.fix()).startsWith("Cache");
  }

  @Test
  void should_find_a_range_that_no_key_explains() {
    var ranges =
        SLICES.stream()
            .map(range ->
                new Traffic.OfRange(
                    range, List.of(), range.equals(SLICES.get(3)) ? 90_000L : 100L, 0L, null))
            .toList();
    var traffic =
        new Traffic(
            Source.PLUGIN,
            "",
            Certainty.EXACT,
            Coverage.COMPLETE,
            Duration.ofSeconds(10),
            92_300L,
            0L,
            1L,
            List.of(),
            ranges,
            List.of(),
            null);

    assertThat(judge(CLUSTER, null, traffic, SERIES).findings())
        .extracting(finding -> finding.rule() + " " + finding.severity())
        .containsExactly("hot-range WARNING");
  }

  @Test
  void should_take_the_bucket_from_the_growth_of_the_largest_partition() {
    Finding finding =
        judge(CLUSTER, sizes(Collections.nCopies(600, 300 * MIB)), null, SERIES)
            .findings()
            .getFirst();

    assertThat(finding.evidence().getFirst()).startsWith("The key is too coarse throughout");
    assertThat(finding.fix()).contains("a bucket of `at` by week", "3 MiB a day", "21 MiB");
  }

  @Test
  void should_tell_few_keys_from_one_large_key() {
    List<Long> oneLarge = new ArrayList<>(Collections.nCopies(600, MIB));
    oneLarge.set(0, 2000 * MIB);

    assertThat(judge(CLUSTER, sizes(Collections.nCopies(8, 90 * MIB)), null, SERIES).findings())
        .extracting(Finding::rule)
        .containsExactly("low-cardinality-key");
    List<Finding> findings = judge(CLUSTER, sizes(oneLarge), null, SERIES).findings();
    assertThat(findings)
        .extracting(Finding::rule)
        .containsExactly("oversized-partition", "unbalanced-nodes");
    assertThat(findings.get(0).evidence().getFirst())
        .isEqualTo("A few keys are outliers: 1 of 600 partitions is over the limit.");
    assertThat(findings.get(1).evidence()).contains("One partition of 1.95 GiB explains the gap.");
  }

  @Test
  void should_find_nothing_in_a_tiny_table_and_say_what_it_could_not_judge() {
    Verdict verdict =
        judge(
            CLUSTER,
            sizes(List.of(900L, 20L, 20L)),
            null,
            "(k text, day date, at timestamp, PRIMARY KEY ((k, day), at))");

    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.unjudged())
        .anyMatch(line -> line.startsWith("Hot partitions in ks.t"))
        .anyMatch(line -> line.startsWith("Tombstones in ks.t"));
  }

  @Test
  void should_call_tiny_partitions_over_split_only_under_a_time_bucket() {
    Sizes tiny = sizes(Collections.nCopies(12_000, 200L));

    assertThat(judge(CLUSTER, tiny, null, SERIES).findings()).isEmpty();
    assertThat(
            judge(
                    CLUSTER,
                    tiny,
                    null,
                    "(k text, minute int, at timestamp, PRIMARY KEY ((k, minute), at))")
                .findings())
        .extracting(Finding::rule)
        .containsExactly("over-split");
  }

  @Test
  void should_compare_loads_for_their_ownership_within_each_datacenter() {
    List<Node> fair =
        List.of(
            loaded("a", "east", 200, 0.8),
            loaded("b", "east", 100, 0.4),
            loaded("c", "west", 900, 1),
            loaded("d", "west", 800, 1));
    List<Node> unfair = List.of(loaded("a", "east", 200, 0.5), loaded("b", "east", 100, 0.5));

    assertThat(judge(new Cluster(null, null, fair), null, null, SERIES).findings()).isEmpty();
    assertThat(judge(new Cluster(null, null, unfair), null, null, SERIES).findings())
        .extracting(Finding::message)
        .containsExactly("Node a in east stores 200 GiB, against 100 GiB on b.");
  }

  @Test
  void should_go_on_to_the_next_key_when_the_largest_is_accepted(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("accept.yaml"),
            "\ufeff- rule: Oversized-Partition\r\n  table: ks.t\r\n  key: k0\r\n  reason: archived in March\r\n");
    var table =
        new TableMeasurement(
            NAME,
            null,
            null,
            sizes(List.of(300 * MIB, 200 * MIB, 150 * MIB)),
            null,
            null,
            List.of());
    var measurement =
        new Measurement(null, new Cluster(null, null, List.of()), List.of(table), List.of());

    List<Finding> findings =
        Verdict.of(measurement, new Thresholds(Limits.DEFAULT, 1000, 1.5, AcceptedFile.read(file)))
            .findings();

    assertThat(findings)
        .filteredOn(finding -> finding.rule().equals("oversized-partition"))
        .extracting(finding -> finding.key().display() + " " + finding.accepted())
        .containsExactly("'k1' null", "'k0' archived in March");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          - {rule: tombstones, table: ks.t} | :1: an accepted finding needs a rule and a reason
          - {rule: tombstones, tabel: ks.t, reason: x} | :1: unknown field 'tabel'
          just words | :1: write a list
          - [ | :1: expected
          """)
  void should_name_the_fault_in_a_file_of_accepted_findings(
      String text, String problem, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("accept.yaml"), text);

    assertThatThrownBy(() -> AcceptedFile.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(problem);
  }

  private static Verdict judge(Cluster cluster, Sizes sizes, Traffic traffic, String columns) {
    Table schema = CqlParser.schema("test", "CREATE TABLE ks.t " + columns).tables().getFirst();
    var table = new TableMeasurement(NAME, schema, ONE_REPLICA, sizes, traffic, null, List.of());
    return Verdict.of(
        new Measurement(null, cluster, List.of(table), List.of()), Thresholds.DEFAULT);
  }

  private static Node loaded(String address, String datacenter, long gibibytes, double ownership) {
    return new Node(address, datacenter, "r", List.of(), true, null, gibibytes << 30, ownership);
  }

  private static Map<List<String>, Long> uniform(int keys, long each) {
    return IntStream.range(0, keys)
        .boxed()
        .collect(
            Collectors.toMap(
                key -> List.of("'k" + key + "'"), _ -> each, Long::sum, LinkedHashMap::new));
  }

  private static Token token(List<String> key) {
    return Partitioner.MURMUR3.token(ByteBuffer.wrap(key.toString().getBytes(UTF_8)));
  }

  private static long sum(Map<List<String>, Long> amounts, Predicate<Token> held) {
    return amounts.entrySet().stream()
        .filter(entry -> held.test(token(entry.getKey())))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private static long sum(Map<List<String>, Long> amounts, Node node) {
    List<TokenRange> owned =
        SLICES.stream().filter(range -> node.tokens().contains(range.end())).toList();
    return sum(amounts, token -> owned.stream().anyMatch(range -> range.contains(token)));
  }

  private static Stream<Map.Entry<List<String>, Long>> topTen(Map<List<String>, Long> amounts) {
    return amounts.entrySet().stream()
        .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
        .limit(10);
  }

  /** What the plugin would count of these writes in ten seconds. */
  private static Traffic traffic(Map<List<String>, Long> writes) {
    return new Traffic(
        Source.PLUGIN,
        "",
        Certainty.EXACT,
        Coverage.COMPLETE,
        Duration.ofSeconds(10),
        sum(writes, _ -> true),
        0L,
        writes.values().stream().sorted().skip(writes.size() / 2).findFirst().orElseThrow(),
        topTen(writes)
            .map(entry ->
                new Traffic.Partition(
                    new PartitionKey(entry.getKey()),
                    token(entry.getKey()),
                    entry.getValue(),
                    0L,
                    0,
                    null))
            .toList(),
        SLICES.stream()
            .map(range ->
                new Traffic.OfRange(range, List.of(), sum(writes, range::contains), 0L, null))
            .toList(),
        CLUSTER.nodes().stream()
            .map(node -> new Traffic.OfNode(node.address(), sum(writes, node), 0L))
            .toList(),
        null);
  }

  private static Traffic sampled(Traffic.Partition key) {
    return new Traffic(
        Source.JMX,
        "",
        Certainty.BOUND,
        Coverage.COMPLETE,
        Duration.ofSeconds(10),
        null,
        null,
        null,
        List.of(key),
        List.of(),
        List.of(),
        null);
  }

  /** What a scan would find of partitions of these sizes, each written over 100 days. */
  private static Sizes sizes(List<Long> sizes) {
    Map<List<String>, Long> bytes = new LinkedHashMap<>();
    IntStream.range(0, sizes.size()).forEach(i -> bytes.put(List.of("'k" + i + "'"), sizes.get(i)));
    return new Sizes(
        Source.SCAN,
        "",
        Certainty.EXACT,
        Certainty.EXACT,
        Coverage.COMPLETE,
        (long) sizes.size(),
        null,
        sum(bytes, _ -> true),
        Bounds.exactly(Collections.max(sizes)),
        topTen(bytes)
            .map(entry ->
                new Sizes.Partition(
                    new PartitionKey(entry.getKey()),
                    token(entry.getKey()),
                    entry.getValue(),
                    null,
                    Duration.ofDays(100)))
            .toList(),
        sizes.stream()
            .distinct()
            .sorted()
            .map(size -> new Sizes.Bin(size, size, Collections.frequency(sizes, size)))
            .toList(),
        List.of(),
        CLUSTER.nodes().stream()
            .map(node -> new Sizes.OfNode(node.address(), null, null, sum(bytes, node), null, null))
            .toList());
  }
}
