package dev.keywright.modeler.workload;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.size.MeanSize;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of row that the application stores.
 *
 * @param id the columns that identify a row
 * @param unique other sets of columns that identify a row
 * @param optional the columns that may be null; every other column always has a value
 * @param sizes by column, where the workload states one
 * @param sequence a column that numbers a key's rows from 0 up, where they have no time
 * @param retention null to keep rows for ever
 */
public record Entity(
    String name,
    List<Column> columns,
    List<String> id,
    List<List<String>> unique,
    Set<String> optional,
    Map<String, MeanSize> sizes,
    @Nullable RowTime time,
    @Nullable String sequence,
    @Nullable Duration retention,
    List<Volume> volumes) {

  /**
   * The column that says when a row happened.
   *
   * @param lateness how long after its own time a row may still arrive
   */
  public record RowTime(String column, TimeFormat format, Duration lateness) {}

  /** The column of this name, which the entity is known to have. */
  public Column column(String columnName) {
    return columns.stream().filter(next -> next.name().equals(columnName)).findAny().orElseThrow();
  }

  /** What is stated of the mean size of a column's values. */
  public MeanSize size(String columnName) {
    return sizes.getOrDefault(columnName, MeanSize.UNSTATED);
  }

  /** This entity with another retention and other volumes. */
  public Entity with(@Nullable Duration keptFor, List<Volume> stated) {
    return new Entity(name, columns, id, unique, optional, sizes, time, sequence, keptFor, stated);
  }

  /** The id, then the other unique keys. */
  public List<List<String>> identities() {
    return Stream.concat(Stream.of(id), unique.stream()).toList();
  }

  /** Whether no two rows agree in all of these columns. */
  public boolean identifiedBy(Collection<String> columnNames) {
    return identities().stream().anyMatch(columnNames::containsAll);
  }
}
