package dev.keywright.core.schema;

import dev.keywright.core.cql.Identifiers;

/** A table's keyspace and name, unquoted. The keyspace is empty where the input named none. */
public record TableName(String keyspace, String name) implements Comparable<TableName> {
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
