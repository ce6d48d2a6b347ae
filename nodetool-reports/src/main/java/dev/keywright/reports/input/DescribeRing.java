package dev.keywright.reports.input;

import dev.keywright.core.ring.Node;
import dev.keywright.reports.evidence.ClusterEvidence;
import dev.keywright.reports.evidence.Placement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nodetool describering}: each range with its replicas, from which the replication follows.
 */
final class DescribeRing implements Format.Section {
  private static final String START = "TokenRange(start_token:";
  private static final int MAX_RANGES = 1_000_000;
  private static final Pattern RANGE =
      Pattern.compile("[^,]*+, end_token:([^,\\s]++), endpoints:\\[(.+?)], rpc_endpoints");
  private static final Pattern DETAILS =
      Pattern.compile(
          "EndpointDetails\\(host:([^,)]++)(?:, datacenter:([^,)]++))?(?:, rack:([^)]++))?\\)");

  private final Page page;
  private final Map<String, List<String>> replicas = new HashMap<>();
  private final Map<String, String> listed = new HashMap<>();

  private DescribeRing(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    return line.startsWith(START) ? new DescribeRing(page) : null;
  }

  @Override
  public boolean take(String line) {
    if (!line.startsWith(START)) {
      return false;
    }
    Matcher range = RANGE.matcher(line);
    if (!range.lookingAt() || replicas.size() == MAX_RANGES) {
      throw new IllegalArgumentException("expected a range's end token and endpoints");
    }
    int known = listed.size();
    List<String> holders =
        Arrays.stream(range.group(2).split(", ", -1))
            .map(ClusterEvidence::address)
            .map(address -> listed.computeIfAbsent(address, same -> same))
            .toList();
    replicas.put(RingListing.token(range.group(1)), holders);
    if (listed.size() > known) {
      describe(holders, line);
    }
    return true;
  }

  private void describe(List<String> holders, String line) {
    ClusterEvidence cluster = page.evidence().cluster();
    holders.forEach(address -> cluster.node(Node.at(address)));
    for (Matcher details = DETAILS.matcher(line); details.find(); ) {
      cluster.node(
          new Node(
              ClusterEvidence.address(details.group(1)),
              details.group(2),
              details.group(3),
              List.of(),
              null,
              null,
              null,
              null));
    }
  }

  @Override
  public void close() {
    if (!replicas.isEmpty()) {
      String keyspace =
          page.command("describering")
              .flatMap(command -> command.arguments().stream().findFirst())
              .orElse(null);
      page.evidence().placement(new Placement(keyspace, replicas));
      page.evidence().cluster().listed(listed.keySet());
    }
  }
}
