package dev.keywright.core.schema;

import dev.keywright.core.cql.Identifiers;
import java.util.regex.Pattern;

/** A table's keyspace and name, unquoted. The keyspace is empty where the input named none. */
public record TableName(String keyspace, String name) implements Comparable<TableName> {
  private static final Pattern SYSTEM =
      Pattern.compile(
          "system|system_(auth|backups|cluster_metadata|accord|distributed|distributed_everywhere"
              + "|metrics|replicated_keys|schema|traces|views|virtual_schema)"
              + "|dse_\\w+|dsefs|cfs|cfs_archive|data_endpoint_auth|solr_admin|HiveMetaStore|OpsCenter");

  /**
   * Whether the table belongs to the server or its vendor's tools, so that users cannot rekey it.
   */
  public boolean isSystem() {
    return SYSTEM.matcher(keyspace).matches();
  }

  /** The name as CQL writes it, quoted as needed. */
  public String cql() {
    return (keyspace.isEmpty() ? "" : Identifiers.quote(keyspace) + ".") + Identifiers.quote(name);
  }

  /** The name as nodetool and reports write it: {@code keyspace.name}, never quoted. */
  public String dotted() {
    return keyspace.isEmpty() ? name : keyspace + "." + name;
  }

  @Override
  public int compareTo(TableName other) {
    int byKeyspace = keyspace.compareTo(other.keyspace);
    return byKeyspace != 0 ? byKeyspace : name.compareTo(other.name);
  }
}
