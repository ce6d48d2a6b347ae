package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.Layout;
import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.plan.Statement;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;

/** A design's row shapes and tables, and every statement of its plans, prepared on one session. */
final class PreparedDesign {
  private static final int PREPARED_AT_ONCE = 16;

  final Design design;
  final CodecRegistry codecs;
  private final Map<String, RowShape> shapes = new HashMap<>();
  private final Map<String, Copy> copies = new HashMap<>();
  private final Map<String, PreparedStatement> prepared = new ConcurrentHashMap<>();

  private PreparedDesign(Design design, CodecRegistry codecs) {
    this.design = design;
    this.codecs = codecs;
    design.workload().entities().forEach(e -> shapes.put(e.name(), new RowShape(design, e)));
    for (TableDesign table : design.tables()) {
      Layout layout = table.layout();
      copies.put(layout.name(), new Copy(table, shape(layout.entity())));
    }
  }

  static CompletionStage<PreparedDesign> prepare(CqlSession session, Design design) {
    var schema = new PreparedDesign(design, session.getContext().getCodecRegistry());
    return Async.each(
            statementsOf(design).iterator(),
            PREPARED_AT_ONCE,
            cql -> session.prepareAsync(cql).thenAccept(ready -> schema.prepared.put(cql, ready)))
        .thenApply(_ -> schema);
  }

  RowShape shape(String entity) {
    return Objects.requireNonNull(shapes.get(entity), entity);
  }

  Copy copy(String table) {
    return Objects.requireNonNull(copies.get(table), table);
  }

  PreparedStatement prepared(String cql) {
    return Objects.requireNonNull(prepared.get(cql), cql);
  }

  Planned planned(String table, Statement statement, Sender.Access access) {
    return new Planned(statement, prepared(statement.cql()), copy(table), access);
  }

  private static Set<String> statementsOf(Design design) {
    Set<String> cql = new LinkedHashSet<>();
    design.directories().forEach(next -> cql.addAll(List.of(next.read(), next.write())));
    design.reads().values().forEach(read -> add(cql, read));
    design.inserts().values().forEach(insert -> add(cql, insert.lookups(), insert.mutations()));
    for (ChangePlan change : design.changes().values()) {
      switch (change) {
        case ChangePlan.Blind blind ->
            blind.sweeps().forEach(sweep -> cql.add(sweep.statement().cql()));
        case ChangePlan.ReadFirst plan -> {
          add(cql, plan.find());
          add(cql, plan.lookups(), plan.mutations());
          for (ChangePlan.Cascade cascade : plan.cascades()) {
            add(cql, cascade.find());
            add(cql, cascade.lookups(), cascade.mutations());
          }
        }
      }
    }
    return cql;
  }

  private static void add(Set<String> cql, ReadPlan read) {
    cql.add(read.first().cql());
    read.resume().forEach(statement -> cql.add(statement.cql()));
  }

  private static void add(Set<String> cql, List<Lookup> lookups, List<Mutation> mutations) {
    lookups.forEach(lookup -> add(cql, lookup.read()));
    mutations.forEach(mutation -> cql.add(mutation.statement().cql()));
  }
}
