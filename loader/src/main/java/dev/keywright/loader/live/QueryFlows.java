package dev.keywright.loader.live;

import dev.keywright.loader.executor.Arguments;
import dev.keywright.loader.executor.Parameter;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.generate.Dataset;
import dev.keywright.loader.generate.EntityRows;
import dev.keywright.loader.generate.Spot;
import dev.keywright.loader.value.ValueOrder;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.predict.Volumes;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Volume;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The calls of one query. Each takes its arguments from a row of the history, so it finds data, and
 * a key is asked for as often as it has rows. A read of a range of time asks for the latest span.
 */
final class QueryFlows {
  private static final double ASSUMED_READS = 10;
  private static final double ASSUMED_CHANGES = 1;
  private static final Duration ASSUMED_SPAN = Duration.ofMinutes(1);
  private static final int VALUES_IN_A_LIST = 3;
  private static final int ROWS_OF_A_PAGE = 1000;

  private final Query query;
  private final Dataset dataset;
  private final EntityRows rows;
  private final PlanExecutor executor;
  private final UniformRandomProvider random;
  private final List<Parameter> parameters;
  private final List<String> fixed;
  private final boolean namesOneKey;
  private final double loadedShare;

  QueryFlows(Query query, Dataset dataset, PlanExecutor executor, UniformRandomProvider random) {
    this.query = query;
    this.dataset = dataset;
    this.executor = executor;
    this.random = random;
    rows = dataset.of(query.sql().entity());
    parameters = Parameter.of(query.sql());
    loadedShare =
        Volumes.of(rows.entity(), rows.leading().per())
            .skew()
            .map(all -> rows.skew().total() / all.total())
            .orElse(1.0);
    fixed =
        query.sql().where().stream().filter(Condition::fixes).map(c -> c.field().label()).toList();
    namesOneKey = fixed.containsAll(rows.leading().per());
  }

  List<Flow> flows(double factor) {
    double peak = Objects.requireNonNullElse(query.peak(), 0.0);
    double assumed = query.sql() instanceof Sql.Select ? ASSUMED_READS : ASSUMED_CHANGES;
    Double rate = query.rate();
    var stats = new CallStats(query.name(), rate == null && peak == 0);
    List<Flow> flows = new ArrayList<>();
    add(flows, stats, peak * factor, hottest());
    add(flows, stats, (rate == null ? assumed : rate - peak) * factor, () -> ordinary(peak > 0));
    return flows;
  }

  private void add(List<Flow> flows, CallStats stats, double rate, Supplier<Spot> spots) {
    if (rate > 0) {
      flows.add(new Flow(stats, rate, rowsHeld() * rows.rowBytes(), () -> call(spots.get())));
    }
  }

  /** A change that reads first holds all that it finds; a read holds a page at most. */
  private double rowsHeld() {
    boolean one = rows.entity().identifiedBy(fixed);
    if (dataset.design().changes().get(query.name()) instanceof ChangePlan.ReadFirst plan) {
      return !plan.cascades().isEmpty() ? Double.POSITIVE_INFINITY : one ? 1 : rows.rows(0);
    }
    return !one && query.sql() instanceof Sql.Select select
        ? Objects.requireNonNullElse(select.limit(), ROWS_OF_A_PAGE)
        : 1;
  }

  /** A row of the largest key that the query can name; one fixed row if no volume describes it. */
  private Supplier<Spot> hottest() {
    List<Volume> named =
        rows.entity().volumes().stream()
            .filter(volume -> !volume.per().isEmpty() && fixed.containsAll(volume.per()))
            .toList();
    if (named.contains(rows.leading())) {
      return () -> rows.spot(random.nextLong(rows.rows(0)));
    }
    return named.isEmpty() ? () -> rows.spot(0) : () -> anyRow().onKeyOf(named.getFirst(), 0);
  }

  /**
   * The calls for keys that were not loaded are shared evenly, or the large keys would seem far
   * hotter than they are. So are all DELETEs, which would soon empty the largest. A query that
   * names no such key asks for any row, or the few rows of a small key would seem hot.
   */
  private Spot ordinary(boolean apartFromHottest) {
    boolean evenly = query.sql() instanceof Sql.Delete || random.nextDouble() >= loadedShare;
    if (rows.keys() > 1 && evenly && namesOneKey) {
      long key = random.nextLong(1, rows.keys());
      return rows.spot(key, random.nextLong(rows.rows(key)));
    }
    return apartFromHottest && rows.keys() > 1
        ? rows.spot(random.nextLong(rows.rows(0), rows.rows()))
        : anyRow();
  }

  private Spot anyRow() {
    return rows.spot(random.nextLong(rows.rows()));
  }

  private CompletionStage<?> call(Spot spot) {
    Object[] values = new Object[parameters.size()];
    Set<Field> named = new HashSet<>();
    Spot sibling = rows.spot(spot.key(), random.nextLong(rows.rows(spot.key())));
    for (int i = 0; i < values.length; i++) {
      values[i] = argument(parameters.get(i), spot, sibling, named);
    }
    Arguments arguments =
        Arguments.of(values).since(rows.start()).upTo(rows.rows(namesOneKey ? spot.key() : 0));
    return query.sql() instanceof Sql.Select
        ? executor.visit(query.name(), arguments, _ -> {})
        : executor.change(query.name(), arguments);
  }

  private Object argument(Parameter parameter, Spot spot, Spot sibling, Set<Field> named) {
    Field field = parameter.field();
    Condition.Operator operator = parameter.operator();
    if (operator == null) {
      return rows.value(field, anyRow());
    } else if (operator.lower() || operator.upper()) {
      return bound(field, operator.lower(), spot, sibling);
    } else if (!parameter.list()) {
      return rows.value(field, named.add(field) ? spot : anyRow());
    }
    List<ByteBuffer> list = new ArrayList<>(List.of(rows.value(field, spot)));
    while (list.size() < VALUES_IN_A_LIST) {
      list.add(rows.value(field, anyRow()));
    }
    return list;
  }

  private ByteBuffer bound(Field field, boolean lower, Spot spot, Spot sibling) {
    Entity.RowTime time = rows.entity().time();
    if (time != null
        && field.equals(Field.own(time.column()))
        && query.sql() instanceof Sql.Select) {
      long resolution = time.format().resolutionMillis();
      Duration span = Objects.requireNonNullElse(query.span(), ASSUMED_SPAN);
      long now = System.currentTimeMillis();
      return time.format().first(lower ? now - span.toMillis() : now + resolution);
    }
    ByteBuffer one = rows.value(field, spot);
    ByteBuffer other = rows.value(field, sibling);
    var order = ValueOrder.of(dataset.design().workload().type(rows.entity(), field));
    return (order.compare(one, other) <= 0) == lower ? one : other;
  }
}
