package dev.keywright.core.key;

import dev.keywright.core.schema.Column;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One partition's key: a CQL literal for each partition key column. */
public record PartitionKey(List<String> literals) {
  /** The key for a reader: {@code 'a'}, or {@code ('a', 7)} when it has several columns. */
  public String display() {
    return literals.size() == 1 ? literals.getFirst() : "(" + String.join(", ", literals) + ")";
  }

  /** The condition that selects this partition: {@code WHERE a = 'x' AND b = 7}. */
  public String where(List<Column> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i).cql() + " = " + literals.get(i))
        .collect(Collectors.joining(" AND ", "WHERE ", ""));
  }
}
