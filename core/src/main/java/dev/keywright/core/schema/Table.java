package dev.keywright.core.schema;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table, or a materialized view.
 *
 * @param options each option's lower-case name and its value as CQL text, such as {@code 3600} or
 *     {@code {'class': 'X'}}, in the order in which DDL should list them
 */
public record Table(
    TableName name,
    List<Column> partitionKey,
    List<Clustering> clustering,
    List<Column> statics,
    List<Column> regulars,
    Map<String, String> options) {

  /** The option that holds the default TTL, in seconds. */
  public static final String TIME_TO_LIVE = "default_time_to_live";

  /** This table under another name. */
  public Table named(TableName other) {
    return new Table(other, partitionKey, clustering, statics, regulars, options);
  }

  /** This table with one option set to a value in CQL. */
  public Table withOption(String option, String value) {
    Map<String, String> all = new LinkedHashMap<>(options);
    all.put(option, value);
    return new Table(name, partitionKey, clustering, statics, regulars, all);
  }

  /** The clustering columns without their orders. */
  public List<Column> clusteringColumns() {
    return clustering.stream().map(Clustering::column).toList();
  }

  /** The partition key, then the clustering columns. */
  public List<Column> primaryKey() {
    return Stream.concat(partitionKey.stream(), clusteringColumns().stream()).toList();
  }

  /** The primary key, then the static columns, then the rest. */
  public List<Column> columns() {
    return Stream.of(primaryKey(), statics, regulars).flatMap(List::stream).toList();
  }

  /** The column of this exact name. */
  public Optional<Column> column(String columnName) {
    return columns().stream().filter(column -> column.name().equals(columnName)).findFirst();
  }

  /** Whether this is a counter table. */
  public boolean hasCounters() {
    return columns().stream().anyMatch(column -> column.type() == CqlType.Native.COUNTER);
  }

  /** The default TTL, if one is set to a number above zero. */
  public Optional<Duration> timeToLive() {
    String seconds = options.getOrDefault(TIME_TO_LIVE, "").replace("'", "");
    return seconds.matches("0*[1-9]\\d{0,17}")
        ? Optional.of(Duration.ofSeconds(Long.parseLong(seconds)))
        : Optional.empty();
  }

  /** The key as modelers write it: {@code ((conversation_id, month), message_id DESC)}. */
  public String keyNotation() {
    var text = new StringBuilder("((" + Identifiers.quoteAll(Column.names(partitionKey)) + ")");
    for (Clustering next : clustering) {
      text.append(", ")
          .append(next.column().cql())
          .append(next.order() == Order.DESC ? " DESC" : "");
    }
    return text.append(")").toString();
  }
}
