package dev.keywright.loader.executor;

import dev.keywright.modeler.plan.ChangePlan;
import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.plan.ReadPlan;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import dev.keywright.modeler.workload.Sql;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the plan of one UPDATE or DELETE. */
interface Changer {
  CompletionStage<Void> run(Call call);

  static Changer of(Context context, ChangePlan plan) {
    return switch (plan) {
      case ChangePlan.Blind blind -> {
        List<Changer> sweeps = blind.sweeps().stream().map(next -> sweep(context, next)).toList();
        yield call -> Async.inTurn(sweeps, sweep -> sweep.run(call));
      }
      case ChangePlan.ReadFirst readFirst -> new ReadFirst(context, readFirst);
    };
  }

  private static Changer sweep(Context context, ChangePlan.Sweep sweep) {
    String table = sweep.table();
    var router = new Router(context, context.design().copy(table), sweep.route());
    Planned statement = context.design().planned(table, sweep.statement(), Sender.Access.WRITE);
    return call ->
        router.visitAll(
            call,
            key ->
                context
                    .sender()
                    .send(table, Sender.Access.WRITE, statement.bindKey(key, call, Map.of(), 0))
                    .thenAccept(_ -> {}));
  }

  /** Finds the rows, then rewrites each with the rows that copied it. */
  final class ReadFirst implements Changer {
    private record Cascade(Join join, Rows children) {}

    private final List<Sql.Assignment> set;
    private final Rows rows;
    private final List<Cascade> cascades = new ArrayList<>();

    private ReadFirst(Context context, ChangePlan.ReadFirst plan) {
      set = plan.set();
      rows = new Rows(context, plan.find(), plan.lookups(), plan.mutations());
      for (ChangePlan.Cascade next : plan.cascades()) {
        cascades.add(
            new Cascade(
                next.join(), new Rows(context, next.find(), next.lookups(), next.mutations())));
      }
    }

    @Override
    public CompletionStage<Void> run(Call call) {
      return rows.forEach(call, before -> change(before, call));
    }

    private CompletionStage<Void> change(@Nullable ByteBuffer[] before, Call call) {
      if (set.isEmpty()) {
        return write(before, null, call);
      }
      @Nullable ByteBuffer[] after = before.clone();
      for (Sql.Assignment term : set) {
        after[rows.writer.shape.slot(Field.own(term.column()))] = call.value(term.value());
      }
      return rows.writer
          .join(
              after, join -> set.stream().anyMatch(term -> join.on().contains(term.column())), call)
          .thenCompose(_ -> write(before, after, call));
    }

    private CompletionStage<Void> write(
        @Nullable ByteBuffer[] before, @Nullable ByteBuffer @Nullable [] after, Call call) {
      return Async.inTurn(cascades, cascade -> cascade(cascade, before, after, call))
          .thenCompose(_ -> rows.writer.mutate(before, after, call));
    }

    private CompletionStage<Void> cascade(
        Cascade cascade,
        @Nullable ByteBuffer[] oldParent,
        @Nullable ByteBuffer @Nullable [] newParent,
        Call call) {
      RowShape parent = rows.writer.shape;
      List<ByteBuffer> id =
          RowShape.values(oldParent, parent.slots(Field.own(parent.entity().id())));
      RowWriter writer = cascade.children.writer;
      return cascade.children.forEach(
          call.with(Objects.requireNonNull(id)),
          before -> {
            @Nullable ByteBuffer[] after = before.clone();
            writer.shape.setJoined(before, cascade.join, oldParent);
            writer.shape.setJoined(after, cascade.join, newParent);
            return writer.mutate(before, after, call);
          });
    }
  }

  /** The rows that a read finds, completed by their look-ups. */
  final class Rows {
    private final RowWriter writer;
    private final Reader find;
    private final int[] slots;
    private final List<Join> joins;

    private Rows(Context context, ReadPlan find, List<Lookup> lookups, List<Mutation> mutations) {
      Copy copy = context.design().copy(find.table());
      this.find = new Reader(context, find);
      writer = new RowWriter(context, copy.shape, lookups, mutations);
      slots = copy.shape.slots(find.fields());
      joins =
          mutations.stream()
              .flatMap(next -> context.design().copy(next.table()).layout.joins().stream())
              .distinct()
              .toList();
    }

    /** All are read before the first is changed, or a row that moves could be met again. */
    private CompletionStage<Void> forEach(
        Call call, Function<@Nullable ByteBuffer[], CompletionStage<Void>> change) {
      List<@Nullable ByteBuffer[]> rows = Collections.synchronizedList(new ArrayList<>());
      Function<@Nullable ByteBuffer[], CompletionStage<Void>> joinAndChange =
          row -> writer.join(row, _ -> true, call).thenCompose(_ -> change.apply(row));
      return find.visit(call, found -> rows.add(row(found)))
          .thenCompose(_ -> Async.each(rows, Context.AT_ONCE, joinAndChange));
    }

    private @Nullable ByteBuffer[] row(ResultRow found) {
      @Nullable ByteBuffer[] row = writer.shape.emptyRow();
      for (int i = 0; i < slots.length; i++) {
        row[slots[i]] = found.at(i);
      }
      for (Join join : joins) {
        if (RowShape.values(row, writer.shape.slots(Field.own(join.on()))) != null) {
          writer.shape.markJoined(row, join); // Until a look-up, if there is one, says otherwise.
        }
      }
      return row;
    }
  }
}
