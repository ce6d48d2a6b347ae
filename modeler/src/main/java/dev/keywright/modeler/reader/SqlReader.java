package dev.keywright.modeler.reader;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.schema.Order;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Condition.Operator;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a query's text into {@link Sql}. Throws IllegalArgumentException naming the cause. */
final class SqlReader {
  private static final Set<CqlType> SUMMABLE =
      Set.of(
          CqlType.Native.TINYINT,
          CqlType.Native.SMALLINT,
          CqlType.Native.INT,
          CqlType.Native.BIGINT,
          CqlType.Native.VARINT,
          CqlType.Native.FLOAT,
          CqlType.Native.DOUBLE,
          CqlType.Native.DECIMAL);

  private final SqlScope scope;
  private int markers;

  private SqlReader(WorkloadSqlParser.SourceContext from, Map<String, Entity> entities) {
    scope = new SqlScope(from, entities);
  }

  static Sql read(String text, Map<String, Entity> entities) {
    WorkloadSqlParser.StatementContext statement = SqlSyntax.parse(text);
    if (statement.select() != null) {
      return new SqlReader(statement.select().source(), entities).select(statement.select());
    } else if (statement.update() != null) {
      return new SqlReader(statement.update().source(), entities).update(statement.update());
    }
    var reader = new SqlReader(statement.delete().source(), entities);
    return new Sql.Delete(reader.scope.root().name(), reader.where(statement.delete().where()));
  }

  private Sql select(WorkloadSqlParser.SelectContext select) {
    List<Join> joins = select.join().stream().map(scope::join).distinct().toList();
    Set<Field> fields = new LinkedHashSet<>();
    Set<Sql.Aggregate> aggregates = new LinkedHashSet<>();
    for (WorkloadSqlParser.ItemContext item : select.item()) {
      if (item.all != null) {
        fields.addAll(scope.all(item.name() == null ? null : item.name().getText()));
      } else if (item.COUNT() != null) {
        aggregates.add(count(item.column()));
      } else if (item.SUM() != null) {
        aggregates.add(new Sql.Aggregate(summed(item.column())));
      } else {
        fields.add(scope.field(item.column()));
      }
    }
    if (!aggregates.isEmpty()
        && (!fields.isEmpty() || !select.sort().isEmpty() || select.limit != null)) {
      throw new IllegalArgumentException(
          "count(*) and sum() give one row, so they take no other columns, ORDER BY or LIMIT");
    }
    return new Sql.Select(
        scope.root().name(),
        joins,
        List.copyOf(fields),
        List.copyOf(aggregates),
        select.where() == null ? List.of() : where(select.where()),
        order(select.sort()),
        select.limit == null ? null : (Integer) limit(select.limit.getText()));
  }

  private Sql update(WorkloadSqlParser.UpdateContext update) {
    Map<String, Sql.Assignment> set = new LinkedHashMap<>();
    for (WorkloadSqlParser.AssignmentContext next : update.assignment()) {
      Field field = scope.field(next.column());
      if (set.put(field.column(), new Sql.Assignment(field.column(), operand(next.value(), field)))
          != null) {
        throw new IllegalArgumentException(field.label() + " is set twice");
      }
    }
    return new Sql.Update(scope.root().name(), List.copyOf(set.values()), where(update.where()));
  }

  /** A column that is never null counts every row. */
  private Sql.Aggregate count(WorkloadSqlParser.@Nullable ColumnContext column) {
    if (column != null && scope.optional(scope.field(column))) {
      throw new IllegalArgumentException(
          column.getText() + " is optional, and a count cannot leave out nulls; write count(*)");
    }
    return new Sql.Aggregate(null);
  }

  private Field summed(WorkloadSqlParser.ColumnContext column) {
    Field field = scope.field(column);
    if (!SUMMABLE.contains(scope.type(field))) {
      throw new IllegalArgumentException("sum() needs a number, and " + field.label() + " is none");
    }
    return field;
  }

  private static int limit(String text) {
    if (!text.matches("\\d+")) {
      throw new IllegalArgumentException(
          "write the usual LIMIT as a whole number, so that the read can be priced");
    }
    return Figures.whole(text, 1_000_000_000);
  }

  private List<Sql.Sort> order(List<WorkloadSqlParser.SortContext> terms) {
    Map<Field, Sql.Sort> order = new LinkedHashMap<>();
    for (WorkloadSqlParser.SortContext term : terms) {
      Field field = sortable(scope.field(term.column()));
      order.putIfAbsent(field, new Sql.Sort(field, term.DESC() == null ? Order.ASC : Order.DESC));
    }
    return List.copyOf(order.values());
  }

  private List<Condition> where(WorkloadSqlParser.WhereContext where) {
    List<Condition> conditions = new ArrayList<>();
    for (WorkloadSqlParser.ConditionContext term :
        where.term().stream().flatMap(next -> next.condition().stream()).toList()) {
      for (Condition next : conditions(term)) {
        if (conditions.stream().anyMatch(earlier -> clash(earlier, next))) {
          throw new IllegalArgumentException(
              next.field().label() + " takes one = or IN, or one bound on each side");
        }
        conditions.add(next);
      }
    }
    return List.copyOf(conditions);
  }

  private static boolean clash(Condition one, Condition other) {
    return one.field().equals(other.field())
        && (one.fixes() || other.fixes() || one.operator().lower() == other.operator().lower());
  }

  private List<Condition> conditions(WorkloadSqlParser.ConditionContext term) {
    Field field = scope.field(term.column());
    if (!ColumnTypes.fitsKey(scope.type(field))) {
      throw new IllegalArgumentException(
          "no key can hold %s, so %s cannot be in WHERE"
              .formatted(scope.type(field).cql(), field.label()));
    }
    List<Operand> operands =
        term.MARKER() != null
            ? List.of(new Operand.ParameterList(markers++))
            : term.value().stream().map(value -> operand(value, field)).toList();
    if (term.IN() != null) {
      return List.of(new Condition(field, Operator.IN, operands));
    } else if (term.BETWEEN() != null) {
      return List.of(
          new Condition(sortable(field), Operator.AT_LEAST, operands.subList(0, 1)),
          new Condition(field, Operator.AT_MOST, operands.subList(1, 2)));
    }
    Operator operator =
        Arrays.stream(Operator.values())
            .filter(next -> next.symbol().equals(term.operator.getText()))
            .findAny()
            .orElseThrow();
    return List.of(
        new Condition(operator == Operator.EQUAL ? field : sortable(field), operator, operands));
  }

  private Field sortable(Field field) {
    CqlType type = scope.type(field);
    if (!(type instanceof CqlType.Native) || type == CqlType.Native.DURATION) {
      throw new IllegalArgumentException(
          "%s is %s, which has no order to sort or slice by".formatted(field.label(), type.cql()));
    }
    return field;
  }

  private Operand operand(WorkloadSqlParser.ValueContext value, Field field) {
    if (value.MARKER() != null) {
      return new Operand.Parameter(markers++);
    }
    CqlType type = scope.type(field);
    String problem =
        "%s is no value for %s (%s)".formatted(value.getText(), field.label(), type.cql());
    if (!(type instanceof CqlType.Native)
        || (value.BLOB() != null && type != CqlType.Native.BLOB)) {
      throw new IllegalArgumentException(problem + "; use ?");
    }
    try {
      Literals.parse(type, value.getText());
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new IllegalArgumentException(problem, e);
    }
    return new Operand.Literal(type, value.getText());
  }
}
