package dev.keywright.reports.input;

import dev.keywright.core.ring.Partitioner;
import dev.keywright.reports.evidence.ClusterEvidence;
import org.jspecify.annotations.Nullable;

/**
 * The few lines of {@code nodetool version}, {@code info} and {@code describecluster} that matter.
 */
final class NodeDescription implements Format.Section {
  private final Page page;

  private NodeDescription(Page page) {
    this.page = page;
  }

  static Format.@Nullable Section open(String line, Page page) {
    boolean opens =
        line.startsWith("ReleaseVersion:")
            || line.startsWith("DSE version:")
            || line.equals("Cluster Information:")
            || (line.startsWith("ID ") && line.matches("ID +: [-\\p{XDigit}]{36}"));
    return opens ? new NodeDescription(page) : null;
  }

  @Override
  public boolean take(String line) {
    ClusterEvidence cluster = page.evidence().cluster();
    int colon = Math.max(0, line.indexOf(':'));
    String value = line.substring(colon + 1).strip();
    switch (line.substring(0, colon).strip()) {
      case "ReleaseVersion" -> cluster.version(page.node(), value);
      case "DSE version" -> cluster.version(page.node(), "DSE " + value);
      case "ID" -> cluster.hostId(page.node(), value);
      case "Partitioner" -> Partitioner.named(value).ifPresent(cluster::partitioner);
      case "Name" -> cluster.name(value);
      default -> {
        return false;
      }
    }
    return true;
  }
}
