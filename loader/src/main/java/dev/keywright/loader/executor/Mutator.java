package dev.keywright.loader.executor;

import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Runs one mutation: finds the row's place before and after a change, and writes if it applies. */
final class Mutator {
  /** Cassandra's limit, 20 years. */
  private static final int LONGEST_TTL = 630_720_000;

  final Copy copy;
  final Planned statement;
  private final Context context;
  private final Mutation mutation;
  private final int timeSlot;

  Mutator(Context context, Mutation mutation) {
    this.context = context;
    this.mutation = mutation;
    copy = context.design().copy(mutation.table());
    statement =
        context.design().planned(mutation.table(), mutation.statement(), Sender.Access.WRITE);
    Entity.RowTime time = copy.shape.entity().time();
    timeSlot = time == null ? -1 : copy.shape.slot(Field.own(time.column()));
  }

  /** An insert has no row before, and a delete none after. */
  CompletionStage<Void> run(
      @Nullable ByteBuffer @Nullable [] before,
      @Nullable ByteBuffer @Nullable [] after,
      Call call) {
    boolean old = mutation.image() == Mutation.Image.OLD;
    @Nullable ByteBuffer[] row = old ? before : after;
    if (row == null) {
      return Async.done();
    }
    @Nullable ByteBuffer[] other =
        mutation.when() == Mutation.When.ALWAYS ? null : old ? after : before;
    return salts(row)
        .thenCompose(
            salts -> salts(other).thenCompose(others -> write(row, salts, other, others, call)));
  }

  /** The seconds that a row has left, by its own time or else by {@code writtenMillis}. */
  int timeToLive(@Nullable ByteBuffer[] row, long writtenMillis, long now) {
    Entity entity = copy.shape.entity();
    Duration retention = entity.retention();
    if (retention == null) {
      return 0;
    }
    ByteBuffer value = timeSlot < 0 ? null : row[timeSlot];
    Entity.RowTime time = entity.time();
    long born = value == null || time == null ? writtenMillis : time.format().millis(value);
    long left = retention.toSeconds() - Math.floorDiv(now - born, 1000);
    return Math.clamp(left, 0, LONGEST_TTL);
  }

  private CompletionStage<Integer> salts(@Nullable ByteBuffer @Nullable [] row) {
    return row == null ? CompletableFuture.completedFuture(1) : context.salts().of(copy, row);
  }

  private CompletionStage<Void> write(
      @Nullable ByteBuffer[] row,
      int salts,
      @Nullable ByteBuffer @Nullable [] other,
      int otherSalts,
      Call call) {
    @Nullable ByteBuffer[] columns = copy.place(row, salts);
    long now = System.currentTimeMillis();
    int ttl = timeToLive(row, now, now);
    if (columns == null || (statement.expires && ttl == 0)) {
      return Async.done();
    }
    @Nullable ByteBuffer[] otherColumns = other == null ? null : copy.place(other, otherSalts);
    boolean stayed = otherColumns != null && copy.samePlace(columns, otherColumns);
    if (stayed != (mutation.when() == Mutation.When.STAYED)) {
      return Async.done();
    }
    return context
        .sender()
        .send(
            mutation.table(),
            Sender.Access.WRITE,
            statement.bindRow(columns, call, Planned.NOW, ttl))
        .thenAccept(_ -> {});
  }
}
