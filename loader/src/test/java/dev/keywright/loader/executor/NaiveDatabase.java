package dev.keywright.loader.executor;

import dev.keywright.core.schema.Order;
import dev.keywright.loader.value.Numbers;
import dev.keywright.loader.value.ValueOrder;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** SQL over lists of rows, which knows nothing of tables, keys or plans. */
final class NaiveDatabase {
  private final Workload workload;
  private final Map<String, List<Map<String, ByteBuffer>>> entities = new HashMap<>();

  NaiveDatabase(Workload workload) {
    this.workload = workload;
  }

  List<Map<String, ByteBuffer>> rows(String entity) {
    return entities.computeIfAbsent(entity, _ -> new ArrayList<>());
  }

  void change(Sql sql, List<Object> arguments) {
    List<Map<String, ByteBuffer>> matches = matching(sql, arguments);
    if (sql instanceof Sql.Update update) {
      for (Sql.Assignment term : update.set()) {
        var value = (ByteBuffer) arguments.get(((Operand.Parameter) term.value()).index());
        matches.forEach(row -> row.put(term.column(), value));
      }
    } else {
      rows(sql.entity()).removeAll(matches);
    }
  }

  /** Every row of the result, with no limit, in groups of those that the order leaves tied. */
  List<List<List<ByteBuffer>>> select(Sql.Select select, List<Object> arguments) {
    Comparator<Map<String, ByteBuffer>> order = Comparator.comparingInt(_ -> 0);
    for (Sql.Sort sort : select.order()) {
      Comparator<ByteBuffer> values = Comparator.nullsFirst(order(select, sort.field()));
      order =
          order.thenComparing(
              row -> value(row, sort.field()),
              sort.order() == Order.ASC ? values : values.reversed());
    }
    Map<Map<String, ByteBuffer>, List<List<ByteBuffer>>> ties = new TreeMap<>(order);
    for (Map<String, ByteBuffer> row : matching(select, arguments)) {
      ties.computeIfAbsent(row, _ -> new ArrayList<>())
          .add(select.fields().stream().map(field -> value(row, field)).toList());
    }
    return List.copyOf(ties.values());
  }

  BigDecimal total(Sql.Select select, Sql.Aggregate aggregate, List<Object> arguments) {
    Field field = aggregate.of();
    return matching(select, arguments).stream()
        .map(row ->
            field == null
                ? BigDecimal.ONE
                : Numbers.exact(
                    workload.type(workload.entity(select.entity()), field), value(row, field)))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private List<Map<String, ByteBuffer>> matching(Sql sql, List<Object> arguments) {
    List<Join> joins = sql instanceof Sql.Select select ? select.joins() : List.of();
    return rows(sql.entity()).stream()
        .filter(row -> joins.stream().allMatch(join -> parent(row, join).isPresent()))
        .filter(row -> sql.where().stream().allMatch(next -> meets(sql, row, next, arguments)))
        .toList();
  }

  private boolean meets(
      Sql sql, Map<String, ByteBuffer> row, Condition condition, List<Object> arguments) {
    ByteBuffer value = value(row, condition.field());
    List<Object> others = new ArrayList<>();
    for (Operand operand : condition.operands()) {
      if (operand instanceof Operand.ParameterList list) {
        others.addAll((List<?>) arguments.get(list.index()));
      } else {
        others.add(arguments.get(((Operand.Parameter) operand).index()));
      }
    }
    return value != null
        && others.stream()
            .map(other -> order(sql, condition.field()).compare(value, (ByteBuffer) other))
            .anyMatch(sign ->
                switch (condition.operator()) {
                  case EQUAL, IN -> sign == 0;
                  case BELOW -> sign < 0;
                  case AT_MOST -> sign <= 0;
                  case ABOVE -> sign > 0;
                  case AT_LEAST -> sign >= 0;
                });
  }

  private Comparator<ByteBuffer> order(Sql sql, Field field) {
    return ValueOrder.of(workload.type(workload.entity(sql.entity()), field));
  }

  private ByteBuffer value(Map<String, ByteBuffer> row, Field field) {
    return (field.join() == null ? row : parent(row, field.join()).orElseThrow())
        .get(field.column());
  }

  private Optional<Map<String, ByteBuffer>> parent(Map<String, ByteBuffer> row, Join join) {
    List<String> id = workload.entity(join.entity()).id();
    return rows(join.entity()).stream()
        .filter(parent ->
            IntStream.range(0, id.size())
                .allMatch(i -> parent.get(id.get(i)).equals(row.get(join.on().get(i)))))
        .findAny();
  }
}
