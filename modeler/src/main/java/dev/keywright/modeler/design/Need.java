package dev.keywright.modeler.design;

import dev.keywright.core.schema.Column;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Pins;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A read that some table must serve: a SELECT, or one that a write needs.
 *
 * @param purpose what reasons call it
 * @param query the SELECT, or the write whose rows it finds; null for a join's reads
 */
record Need(String purpose, Sql.Select select, @Nullable Query query) {
  /** The read of a SELECT, or the one that an UPDATE or DELETE starts with. */
  static Need of(Entity entity, Query query) {
    Sql.Select read =
        query.sql() instanceof Sql.Select select ? select : wholeRows(entity, query.sql().where());
    return new Need("`" + query.name() + "`", read, query);
  }

  /** The read of one row by its id. */
  static Need byId(Entity entity) {
    return new Need("a look-up by id", wholeRows(entity, equalities(entity.id())), null);
  }

  /** The read of the rows that refer to one parent. */
  static Need children(Entity entity, Join join) {
    return new Need(
        "the search for copies of a changed " + join.entity(),
        wholeRows(entity, equalities(join.on())),
        null);
  }

  Pins pins() {
    return query == null ? Pins.NONE : query.pins();
  }

  /** The fields with {@code =} or {@code IN}, in the query's order. */
  List<Field> fixed() {
    return select.fixed();
  }

  /** The fields with a range. */
  List<Field> ranged() {
    return select.where().stream()
        .filter(next -> !next.fixes())
        .map(Condition::field)
        .distinct()
        .toList();
  }

  private static List<Condition> equalities(List<String> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(i ->
            new Condition(
                Field.own(columns.get(i)),
                Condition.Operator.EQUAL,
                List.of(new Operand.Parameter(i))))
        .toList();
  }

  private static Sql.Select wholeRows(Entity entity, List<Condition> where) {
    List<Field> fields = Field.own(Column.names(entity.columns()));
    return new Sql.Select(entity.name(), List.of(), fields, List.of(), where, List.of(), null);
  }
}
