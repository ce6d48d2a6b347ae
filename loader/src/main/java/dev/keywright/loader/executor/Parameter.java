package dev.keywright.loader.executor;

import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Sql;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One {@code ?} of a query.
 *
 * @param operator how the field is compared with it; null where a SET assigns it
 * @param list whether it is the marker of {@code IN ?}
 */
public record Parameter(Field field, Condition.@Nullable Operator operator, boolean list) {
  /** A statement's markers, from left to right. */
  public static List<Parameter> of(Sql sql) {
    Map<Integer, Parameter> byIndex = new TreeMap<>();
    if (sql instanceof Sql.Update update) {
      update.set().forEach(term -> add(byIndex, term.value(), Field.own(term.column()), null));
    }
    for (Condition condition : sql.where()) {
      for (Operand operand : condition.operands()) {
        add(byIndex, operand, condition.field(), condition.operator());
      }
    }
    return List.copyOf(byIndex.values());
  }

  private static void add(
      Map<Integer, Parameter> byIndex,
      Operand operand,
      Field field,
      Condition.@Nullable Operator operator) {
    switch (operand) {
      case Operand.Parameter(int index) ->
          byIndex.put(index, new Parameter(field, operator, false));
      case Operand.ParameterList(int index) ->
          byIndex.put(index, new Parameter(field, operator, true));
      case Operand.Literal _ -> {}
    }
  }
}
