package dev.keywright.modeler.workload;

import dev.keywright.core.schema.Order;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parsed statement over one entity, every name in it resolved. */
public sealed interface Sql {
  /** The entity whose rows it reads or changes. */
  String entity();

  /** The conditions, all of which a row must meet. */
  List<Condition> where();

  /** The fields with {@code =} or {@code IN}, in the query's order. */
  default List<Field> fixed() {
    return where().stream().filter(Condition::fixes).map(Condition::field).toList();
  }

  /**
   * A SELECT, which has either {@code fields} or {@code aggregates}.
   *
   * @param joins inner joins, each to one row of another entity
   */
  record Select(
      String entity,
      List<Join> joins,
      List<Field> fields,
      List<Aggregate> aggregates,
      List<Condition> where,
      List<Sort> order,
      @Nullable Integer limit)
      implements Sql {
    /** Every field that it names. */
    public Set<Field> named() {
      Set<Field> named = new LinkedHashSet<>(fields);
      aggregates.stream().map(Aggregate::of).filter(Objects::nonNull).forEach(named::add);
      where.forEach(next -> named.add(next.field()));
      order.forEach(next -> named.add(next.field()));
      return named;
    }

    /** This SELECT with another LIMIT, or none. */
    public Select limitedTo(@Nullable Integer rows) {
      return new Select(entity, joins, fields, aggregates, where, order, rows);
    }
  }

  /** An UPDATE. As in SQL, it changes only rows that exist. */
  record Update(String entity, List<Assignment> set, List<Condition> where) implements Sql {
    /** Whether it sets the field or, for a joined one, a column by which that is joined. */
    public boolean changes(Field field) {
      List<String> columns = field.join() == null ? List.of(field.column()) : field.join().on();
      return set.stream().anyMatch(next -> columns.contains(next.column()));
    }
  }

  /** A DELETE. */
  record Delete(String entity, List<Condition> where) implements Sql {}

  /** {@code sum(of)}, or {@code count(*)} where {@code of} is null. */
  record Aggregate(@Nullable Field of) {
    /** As SQL writes it. */
    public String label() {
      return of == null ? "count(*)" : "sum(" + of.label() + ")";
    }
  }

  /** One term of an ORDER BY. */
  record Sort(Field field, Order order) {}

  /** One term of a SET. */
  record Assignment(String column, Operand value) {}
}
