package dev.keywright.reports.input;

import dev.keywright.core.ring.Node;
import dev.keywright.reports.evidence.ClusterEvidence;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * {@code nodetool ring}. The lone token above each datacenter repeats its last one. A joining
 * node's tokens are listed though it does not hold them yet, so they are left out of the ring.
 */
final class RingListing implements Format.Section {
  private static final int MAX_ROW = 500;
  private static final Pattern ROW =
      Pattern.compile(
          "\\S++\\s++(?<rack>\\S.*?)\\s*+(?<up>Up|Down|\\?)?\\s*+(?<state>Normal|Joining|Leaving|Moving)\\s++(?<load>"
              + Figures.LOAD
              + ")\\s++(?<owns>"
              + Figures.OWNERSHIP
              + ")\\s++(?<token>\\S++)");

  private final Page page;
  private final Set<String> listed = new HashSet<>();

  /** What precedes the token in each row of a node that is not joining. */
  private final Map<String, String> rowStarts = new HashMap<>();

  private final List<String> known;
  private int position;

  private RingListing(Page page) {
    this.page = page;
    known = page.evidence().cluster().tokens();
  }

  static Format.@Nullable Section open(String line, Page page) {
    boolean header = line.startsWith("Address") && line.contains("Rack") && line.endsWith("Token");
    return header || (Character.isDigit(line.charAt(0)) && line.contains(" Normal ") && isRow(line))
        ? new RingListing(page)
        : null;
  }

  /** A token without the {@code Token(bytes[..])} of older ordered partitioners. */
  static String token(String printed) {
    return printed.startsWith("Token(bytes[")
        ? printed.replaceAll("Token\\(bytes\\[|]\\)", "")
        : printed;
  }

  private static boolean isRow(String line) {
    return line.length() < MAX_ROW && ROW.matcher(line).matches();
  }

  @Override
  public boolean take(String line) {
    if (line.startsWith("Address") && line.endsWith("Token")) {
      return true;
    }
    int firstBlank = line.indexOf(' ');
    ClusterEvidence cluster = page.evidence().cluster();
    String address = ClusterEvidence.address(line.substring(0, Math.max(0, firstBlank)));
    if (listed.contains(address) && repeats(line)) {
      position++;
      return true;
    }
    String start = rowStarts.get(address);
    if (start != null && line.lastIndexOf(' ') + 1 == start.length() && line.startsWith(start)) {
      addToken(line.substring(start.length()), address);
      return true;
    }
    if (line.length() >= MAX_ROW) {
      return false;
    }
    Matcher row = ROW.matcher(line);
    if (row.matches()) {
      read(ClusterEvidence.address(Words.of(line, 1).getFirst()), row, cluster);
      return true;
    }
    if (line.matches("[\\d.]++ ++\\S++ ++(Up|Down) .*")) {
      throw new IllegalArgumentException(
          "expected a node's address, rack, status, state, load, ownership and token");
    }
    return false;
  }

  /** Every node of a bundle prints the same thousands of rows, in the same order. */
  private boolean repeats(String line) {
    if (position >= known.size()) {
      return false;
    }
    String token = known.get(position);
    return line.endsWith(token) && line.startsWith(" ", line.length() - token.length() - 1);
  }

  private void read(String address, Matcher row, ClusterEvidence cluster) {
    boolean joining = row.group("state").equals("Joining");
    String up = row.group("up");
    if (!listed.contains(address)) {
      cluster.node(
          new Node(
              address,
              page.datacenter(),
              row.group("rack"),
              List.of(),
              (up == null || up.equals("?")) ? null : up.equals("Up"),
              null,
              Figures.bytes(row.group("load")),
              joining ? Double.valueOf(0) : Figures.share(row.group("owns"))));
      listed.add(address);
    }
    if (!joining) {
      rowStarts.put(address, row.group().substring(0, row.start("token")));
      addToken(row.group("token"), address);
    }
  }

  private void addToken(String printed, String address) {
    page.evidence().cluster().token(token(printed), address.intern());
    position++;
  }

  @Override
  public void close() {
    page.evidence().cluster().listed(listed);
  }

  @Override
  public boolean wasOfUse() {
    return !listed.isEmpty();
  }
}
