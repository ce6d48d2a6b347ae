package dev.keywright.core.ring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node of a cluster. Null means unknown.
 *
 * @param address its name in every report: the IP address, with {@code :port} only where nodes
 *     share an address
 * @param tokens empty where unknown
 * @param loadBytes what nodetool calls load: bytes on disk, compressed, for all tables
 * @param ownership the share of the data that it should hold, replicas included, up to 1
 */
public record Node(
    String address,
    @Nullable String datacenter,
    @Nullable String rack,
    List<Token> tokens,
    @Nullable Boolean up,
    @Nullable String version,
    @Nullable Long loadBytes,
    @Nullable Double ownership) {

  /** A node of which only the address is known. */
  public static Node at(String address) {
    return new Node(address, null, null, List.of(), null, null, null, null);
  }
}
