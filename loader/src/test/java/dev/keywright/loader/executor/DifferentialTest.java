package dev.keywright.loader.executor;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Query;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import dev.keywright.testkit.RandomWorkloads;
import dev.keywright.testkit.TestCassandra;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * For generated workloads and histories, every query returns on Cassandra what SQL over lists
 * returns. {@code -Dkeywright.workloads=500} tries more of them.
 */
class DifferentialTest {
  private static final int ROUNDS = 3;
  private static final int INSERTS = 15;
  private static final int CALLS = 3;

  private final CqlSession session = TestCassandra.shared().session();
  private SplittableRandom random;
  private Workload workload;
  private Design design;
  private SmallDomains domains;
  private NaiveDatabase naive;
  private PlanExecutor executor;
  private String yaml;
  private int items;

  static LongStream seeds() {
    long first = Long.getLong("keywright.firstWorkload", 0);
    return LongStream.range(first, first + Long.getLong("keywright.workloads", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void should_return_what_a_naive_evaluation_returns(long seed) {
    createTables(seed);
    insertOwners();
    for (int round = 0; round < ROUNDS; round++) {
      insertItems();
      for (Query query : workload.queries()) {
        if (design.changes().containsKey(query.name())) {
          change(query);
        }
      }
      for (Query query : workload.queries()) {
        for (int call = 0; call < CALLS && design.reads().containsKey(query.name()); call++) {
          compare(query, (Sql.Select) query.sql(), arguments(query.sql()));
        }
      }
    }
  }

  private void createTables(long seed) {
    random = new SplittableRandom(seed);
    yaml = RandomWorkloads.yaml(TestCassandra.shared().createKeyspace(), seed);
    workload = WorkloadReader.read("generated.yaml", yaml);
    design = Designer.design(workload);
    Ddl.create(design.schema()).forEach(session::execute);
    domains = new SmallDomains(design, random);
    naive = new NaiveDatabase(workload);
    executor = await(PlanExecutor.prepare(session, design));
  }

  private void insertOwners() {
    Entity owner = workload.entity("owner");
    for (int n = 0; n < SmallDomains.OWNERS; n++) {
      Map<String, ByteBuffer> row = anyRow(owner);
      row.put("owner_id", domains.numbered(owner.column("owner_id").type(), n));
      insert(owner, row);
    }
    for (String column : List.of("owner_id", "kind")) {
      var key = Map.of(column, domains.any(workload.entity("item").column(column)));
      await(executor.markHot("item", key, 1));
    }
    // One that did not mark them must find the hot keys in the directory.
    executor = await(PlanExecutor.prepare(session, design));
  }

  private void insertItems() {
    Entity item = workload.entity("item");
    for (int i = 0; i < INSERTS && !naive.rows("owner").isEmpty(); i++) {
      Map<String, ByteBuffer> row = anyRow(item);
      row.put("item_id", domains.numbered(item.column("item_id").type(), items++));
      row.put("owner_id", pick(naive.rows("owner")).get("owner_id"));
      insert(item, row);
    }
  }

  private Map<String, ByteBuffer> anyRow(Entity entity) {
    Map<String, ByteBuffer> row = new HashMap<>();
    for (Column column : entity.columns()) {
      boolean absent = entity.optional().contains(column.name()) && random.nextInt(4) == 0;
      row.put(column.name(), absent ? null : domains.any(column));
    }
    return row;
  }

  private void insert(Entity entity, Map<String, ByteBuffer> row) {
    await(executor.insert(entity.name(), row));
    naive.rows(entity.name()).add(row);
  }

  private void change(Query query) {
    List<Object> arguments = arguments(query.sql());
    await(executor.change(query.name(), bounded(arguments)));
    naive.change(query.sql(), arguments);
  }

  private List<Object> arguments(Sql sql) {
    Entity entity = workload.entity(sql.entity());
    List<Map<String, ByteBuffer>> rows = naive.rows(entity.name());
    Map<String, ByteBuffer> model = rows.isEmpty() ? Map.of() : pick(rows);
    List<Object> arguments = new ArrayList<>();
    for (Parameter parameter : Parameter.of(sql)) {
      Field field = parameter.field();
      Column column = workload.owner(entity, field).column(field.column());
      ByteBuffer known = field.join() == null ? model.get(field.column()) : null;
      ByteBuffer value = known != null && random.nextInt(4) > 0 ? known : domains.any(column);
      if (parameter.operator() == null) {
        boolean clear = entity.optional().contains(column.name()) && random.nextInt(3) == 0;
        arguments.add(clear ? null : domains.any(column));
      } else {
        arguments.add(parameter.list() ? List.of(domains.any(column), value, value) : value);
      }
    }
    return arguments;
  }

  private void compare(Query query, Sql.Select select, List<Object> arguments) {
    String context = query.name() + " of\n" + yaml;
    List<ResultRow> actual = allPages(query.name(), select.limit(), bounded(arguments));
    for (Sql.Aggregate aggregate : select.aggregates()) {
      assertThat(new BigDecimal(String.valueOf(actual.getFirst().get(aggregate.label()))))
          .as(context)
          .isEqualByComparingTo(naive.total(select, aggregate, arguments));
    }
    if (select.aggregates().isEmpty()) {
      List<List<List<ByteBuffer>>> expected = naive.select(select, arguments);
      assertThat(actual).as(context).hasSize(expected.stream().mapToInt(List::size).sum());
      int at = 0;
      for (List<List<ByteBuffer>> tied : expected) {
        assertThat(actual.subList(at, at + tied.size()))
            .as(context)
            .map(row -> select.fields().stream().map(f -> row.serialized(f.label())).toList())
            .containsExactlyInAnyOrderElementsOf(tied);
        at += tied.size();
      }
    }
  }

  private List<ResultRow> allPages(String query, Integer limit, Arguments arguments) {
    List<ResultRow> rows = new ArrayList<>();
    Cursor cursor = null;
    do {
      Page page = await(executor.select(query, arguments.after(cursor)));
      rows.addAll(page.rows());
      cursor = page.next();
      assertThat(page.rows()).as(yaml).hasSizeLessThanOrEqualTo(limit == null ? items + 9 : limit);
      assertThat(cursor == null || page.rows().size() == limit).as(yaml).isTrue();
      assertThat(rows).as(yaml).hasSizeLessThan(1000);
    } while (cursor != null);
    return rows;
  }

  private Arguments bounded(List<Object> arguments) {
    return Arguments.of(arguments.toArray())
        .since(domains.firstRow())
        .upTo(SmallDomains.HIGHEST_SEQUENCE);
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  private static <T> T await(CompletionStage<T> call) {
    return call.toCompletableFuture().join();
  }
}
