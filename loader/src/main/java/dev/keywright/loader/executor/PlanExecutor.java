package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.core.failure.Spelling;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.TableDesign;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Query;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a workload's queries on the tables that were designed for it, hiding buckets, salts, copies
 * and counters. Thread-safe, and it never blocks.
 *
 * <pre>{@code
 * PlanExecutor chat = PlanExecutor.prepare(session, design).toCompletableFuture().join();
 * chat.insert("message", Map.of("conversation_id", id, "message_id", Uuids.timeBased(), ...));
 * chat.select("latest_messages", Arguments.of(id).since(createdAt));
 * }</pre>
 *
 * <p>A call that writes several copies is not atomic: after a failure some may be written. It is
 * safe to repeat unless it adds to a counter. A wrong name or argument throws {@link
 * IllegalArgumentException}; what the cluster refuses fails the returned stage.
 */
public final class PlanExecutor {
  private record Signature(RowShape shape, List<Parameter> parameters) {}

  private final Context context;
  private final Encoder encoder;
  private final Map<String, Signature> signatures = new HashMap<>();
  private final Map<String, Reader> readers = new HashMap<>();
  private final Map<String, Changer> changers = new HashMap<>();
  private final Map<String, RowWriter> inserters = new HashMap<>();

  private PlanExecutor(PreparedDesign prepared, Sender sender) {
    context = new Context(prepared, sender, new SaltCounts(prepared, sender));
    encoder = new Encoder(prepared.codecs);
    Design design = prepared.design;
    for (Query query : design.workload().queries()) {
      signatures.put(
          query.name(),
          new Signature(prepared.shape(query.sql().entity()), Parameter.of(query.sql())));
    }
    design.reads().forEach((name, plan) -> readers.put(name, new Reader(context, plan)));
    design.changes().forEach((name, plan) -> changers.put(name, Changer.of(context, plan)));
    design
        .inserts()
        .forEach((name, plan) ->
            inserters.put(
                name,
                new RowWriter(context, prepared.shape(name), plan.lookups(), plan.mutations())));
  }

  /** Prepares every statement of a design whose tables exist. They run as the session says. */
  public static CompletionStage<PlanExecutor> prepare(CqlSession session, Design design) {
    return prepare(session, design, (_, _, statement) -> session.executeAsync(statement));
  }

  /** As the other {@code prepare}, with each statement passing through a sender. */
  public static CompletionStage<PlanExecutor> prepare(
      CqlSession session, Design design, Sender sender) {
    return PreparedDesign.prepare(session, design).thenApply(p -> new PlanExecutor(p, sender));
  }

  /**
   * Writes a row with a new id to every table that holds it. The rows that it joins must exist.
   *
   * @param values by column, as for {@link Arguments#of}; optional columns may be left out
   */
  public CompletionStage<Void> insert(
      String entity, Map<String, ? extends @Nullable Object> values) {
    RowWriter writer = named(inserters, "entity", entity);
    @Nullable ByteBuffer[] row = encoder.row(writer.shape, values);
    requireValues(writer.shape.entity(), row);
    return writer
        .join(row, _ -> true, Call.NONE)
        .thenCompose(_ -> writer.mutate(null, row, Call.NONE));
  }

  /** Runs a SELECT. With no LIMIT the page holds every row. */
  public CompletionStage<Page> select(String query, Arguments arguments) {
    return named(readers, "SELECT", query).page(call(query, arguments));
  }

  /**
   * Runs a SELECT whose result may be too large to hold. The visitor gets the rows in no order, on
   * the driver's threads and possibly on several at once.
   */
  public CompletionStage<Void> visit(
      String query, Arguments arguments, Consumer<ResultRow> visitor) {
    return named(readers, "SELECT", query).visit(call(query, arguments), visitor);
  }

  /** Runs an UPDATE or a DELETE on every copy. */
  public CompletionStage<Void> change(String query, Arguments arguments) {
    return named(changers, "UPDATE or DELETE", query).run(call(query, arguments));
  }

  /**
   * Gives a key its salts, in each of the entity's tables that salts only the hot keys of these
   * columns. Call it before any executor first reads or writes the key: each remembers the count
   * that it found, and would miss rows.
   *
   * @param shareOfLargest the key's expected size and heat against the workload's largest, up to 1
   */
  public CompletionStage<Void> markHot(
      String entity, Map<String, ? extends @Nullable Object> key, double shareOfLargest) {
    @Nullable ByteBuffer[] row = encoder.row(named(inserters, "entity", entity).shape, key);
    PreparedDesign prepared = context.design();
    List<Copy> copies =
        prepared.design.tables().stream()
            .map(TableDesign::layout)
            .filter(layout -> layout.entity().equals(entity))
            .map(layout -> prepared.copy(layout.name()))
            .toList();
    return Async.inTurn(copies, copy -> markHot(copy, row, key.size(), shareOfLargest));
  }

  /** Begins a backfill of an entity's rows. */
  public Batcher batcher(String entity, Batcher.Sink sink) {
    return new Batcher(named(inserters, "entity", entity), context.salts(), sink);
  }

  private CompletionStage<Void> markHot(
      Copy copy, @Nullable ByteBuffer[] row, int columns, double share) {
    SaltDirectory directory = copy.directory();
    List<ByteBuffer> key = copy.directoryKey(row);
    int count = copy.salt == null ? 1 : copy.salt.countFor(share);
    return directory == null || key == null || key.size() != columns || count == 1
        ? Async.done()
        : context.salts().record(directory, key, count);
  }

  private Call call(String query, Arguments arguments) {
    Signature signature = named(signatures, "query", query);
    return encoder.call(query, signature.shape, signature.parameters, arguments);
  }

  private static void requireValues(Entity entity, @Nullable ByteBuffer[] row) {
    List<Column> columns = entity.columns();
    for (int i = 0; i < columns.size(); i++) {
      if (row[i] == null && !entity.optional().contains(columns.get(i).name())) {
        throw new IllegalArgumentException(
            entity.name() + "." + columns.get(i).name() + " is not optional and needs a value");
      }
    }
  }

  private static <T> T named(Map<String, T> plans, String kind, String name) {
    T plan = plans.get(name);
    if (plan == null) {
      throw new IllegalArgumentException(
          "the design has no plan for the %s '%s'.%s"
              .formatted(kind, name, Spelling.suggestion(name, plans.keySet())));
    }
    return plan;
  }
}
