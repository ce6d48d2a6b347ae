package dev.keywright.core.schema;

import dev.keywright.core.ring.Replication;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a series of DDL statements leaves behind, in the order of its creation.
 *
 * @param keyspaces by name; a replication that a template leaves open has no options
 * @param places where each table and view was created
 * @param skipped the statements that had no effect on this schema, but should have had one
 */
public record Schema(
    Map<String, Replication> keyspaces,
    List<Table> tables,
    List<View> views,
    List<Index> indexes,
    Map<TableName, Place> places,
    List<Skipped> skipped) {

  /** A line of an input, counted from 1. */
  public record Place(String source, int line) {
    /** {@code source:line}. */
    public String label() {
      return source + ":" + line;
    }
  }

  /** A materialized view of the table named {@code base}. */
  public record View(Table table, TableName base) {}

  /** A secondary index. A vendor's index of whole rows has no columns. */
  public record Index(String name, TableName table, List<String> columns, Kind kind, Place place) {
    /** What implements an index. */
    public enum Kind {
      LEGACY,
      SAI,
      SASI,
      CUSTOM
    }
  }

  /** A statement that was left out, and why. */
  public record Skipped(Place place, Cause cause, String problem) {
    /** Why a statement is left out. */
    public enum Cause {
      /** It is not CQL that Keywright knows, or Cassandra would refuse it. */
      UNREADABLE,
      /** It is sound, but changes something that the input does not define. */
      UNDEFINED
    }
  }

  /** The table or view of this exact name. */
  public Optional<Table> table(TableName name) {
    return Stream.concat(tables.stream(), views.stream().map(View::table))
        .filter(table -> table.name().equals(name))
        .findFirst();
  }
}
