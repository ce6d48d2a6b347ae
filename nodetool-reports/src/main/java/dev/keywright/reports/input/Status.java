package dev.keywright.reports.input;

import dev.keywright.core.ring.Node;
import dev.keywright.reports.evidence.ClusterEvidence;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nodetool status}. Where every node has one token, the token is printed after the host ID
 * in place of a count before the ownership. A joining node owns nothing yet.
 */
final class Status implements Format.Section {
  private static final int MAX_ROW = 500;
  private static final Pattern ROW =
      Pattern.compile(
          "(?<up>[UD?])(?<state>[NLJMSX])\\s++(?<address>\\S++)\\s++(?<load>"
              + Figures.LOAD
              + ")\\s++(?:(?<tokens>\\d{1,6}|\\?)\\s++)?(?<owns>"
              + Figures.OWNERSHIP
              + ")\\s++(?<id>\\S++)(?<rest>.*)");

  private final Page page;
  private final Set<String> listed = new HashSet<>();

  private Status(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    return startsLikeRow(line) && ROW.matcher(line).matches() ? new Status(page) : null;
  }

  private static boolean startsLikeRow(String line) {
    return line.length() > 2
        && line.length() < MAX_ROW
        && Character.isWhitespace(line.charAt(2))
        && "UD?".indexOf(line.charAt(0)) >= 0
        && "NLJMSX".indexOf(line.charAt(1)) >= 0;
  }

  @Override
  public boolean take(String line) {
    if (!startsLikeRow(line)) {
      return false;
    }
    ClusterEvidence cluster = page.evidence().cluster();
    String address =
        ClusterEvidence.address(Words.of(line, 2).stream().skip(1).findFirst().orElse(""));
    if (!cluster.hasStatus(address)) {
      Matcher row = ROW.matcher(line);
      if (!row.matches()) {
        throw new IllegalArgumentException(
            "expected a node's address, load, tokens, ownership, host ID and rack");
      }
      read(address, row, cluster);
    }
    listed.add(address);
    return true;
  }

  private void read(String address, Matcher row, ClusterEvidence cluster) {
    boolean joining = row.group("state").equals("J");
    String tokens = row.group("tokens");
    String rack = row.group("rest").strip();
    List<String> rest = Words.of(rack, 2);
    if (tokens == null && rest.size() == 2) {
      rack = rack.substring(rest.getFirst().length()).strip();
      if (!joining) {
        cluster.token(RingListing.token(rest.getFirst()), address);
      }
    }
    cluster.node(
        new Node(
            address,
            page.datacenter(),
            rack.isEmpty() ? null : rack,
            List.of(),
            row.group("up").equals("?") ? null : row.group("up").equals("U"),
            null,
            Figures.bytes(row.group("load")),
            joining ? Double.valueOf(0) : Figures.share(row.group("owns"))));
    cluster.status(
        address,
        tokens == null || tokens.equals("?") ? 1 : Integer.parseInt(tokens),
        row.group("id"));
  }

  @Override
  public void close() {
    page.evidence().cluster().listed(listed);
  }
}
