package dev.keywright.loader.load;

import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import dev.keywright.loader.connection.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What a marked keyspace holds, parted into Keywright's and others'.
 *
 * @param attached by the name of a table, an index, view or trigger on it: never Keywright's
 */
record Inventory(
    List<String> ownTables,
    List<String> otherTables,
    List<String> ownTypes,
    List<String> otherTypes,
    Map<String, String> attached) {

  static Inventory read(Connection connection, Mark mark) throws InterruptedException {
    var all =
        new Inventory(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new TreeMap<>());
    for (Row row : select(connection, mark, "table_name, id FROM system_schema.tables")) {
      boolean own = mark.entries().contains(Mark.table(Objects.requireNonNull(row.getUuid(1))));
      (own ? all.ownTables : all.otherTables).add(text(row, 0));
    }
    for (Row row : select(connection, mark, "type_name FROM system_schema.types")) {
      boolean own = mark.entries().contains(Mark.type(text(row, 0)));
      (own ? all.ownTypes : all.otherTypes).add(text(row, 0));
    }
    for (Row row : select(connection, mark, "table_name, index_name FROM system_schema.indexes")) {
      all.attached.put(text(row, 0), "index " + text(row, 1));
    }
    for (Row row :
        select(connection, mark, "table_name, trigger_name FROM system_schema.triggers")) {
      all.attached.put(text(row, 0), "trigger " + text(row, 1));
    }
    for (Row row :
        select(connection, mark, "base_table_name, view_name FROM system_schema.views")) {
      all.attached.put(text(row, 0), "view " + text(row, 1));
      all.otherTables.add(text(row, 1));
    }
    return all;
  }

  private static List<Row> select(Connection connection, Mark mark, String what)
      throws InterruptedException {
    return connection.rows(
        SimpleStatement.newInstance(
            "SELECT " + what + " WHERE keyspace_name = ?", mark.keyspace()));
  }

  private static String text(Row row, int column) {
    return Objects.requireNonNull(row.getString(column));
  }
}
