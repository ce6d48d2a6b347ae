package dev.keywright.loader.executor;

import dev.keywright.modeler.plan.Lookup;
import dev.keywright.modeler.plan.Mutation;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The two steps that every write of a row ends in: look up what it joins, then mutate each copy.
 */
final class RowWriter {
  private record Joiner(Lookup lookup, Reader reader, List<Field> arguments, List<Field> targets) {}

  final RowShape shape;
  final List<Mutator> mutators;
  private final List<Joiner> joiners;

  RowWriter(Context context, RowShape shape, List<Lookup> lookups, List<Mutation> mutations) {
    this.shape = shape;
    mutators = mutations.stream().map(mutation -> new Mutator(context, mutation)).toList();
    joiners = lookups.stream().map(lookup -> joiner(context, lookup)).toList();
  }

  /** Fills in the row's fields under each of the chosen joins. */
  CompletionStage<Void> join(@Nullable ByteBuffer[] row, Predicate<Join> chosen, Call call) {
    return joiners.isEmpty()
        ? Async.done()
        : Async.inTurn(
            joiners,
            next -> chosen.test(next.lookup.join()) ? join(row, next, call) : Async.done());
  }

  CompletionStage<Void> mutate(
      @Nullable ByteBuffer @Nullable [] before,
      @Nullable ByteBuffer @Nullable [] after,
      Call call) {
    return Async.inTurn(mutators, mutator -> mutator.run(before, after, call));
  }

  private CompletionStage<Void> join(@Nullable ByteBuffer[] row, Joiner joiner, Call call) {
    shape.setJoined(row, joiner.lookup.join(), null);
    List<ByteBuffer> id = RowShape.values(row, shape.slots(joiner.arguments));
    return id == null
        ? Async.done()
        : joiner.reader.page(call.with(id)).thenAccept(page -> fill(row, joiner, page.rows()));
  }

  private void fill(@Nullable ByteBuffer[] row, Joiner joiner, List<ResultRow> found) {
    Join join = joiner.lookup.join();
    if (!found.isEmpty()) {
      for (int i = 0; i < joiner.targets.size(); i++) {
        row[shape.slot(joiner.targets.get(i))] = found.getFirst().at(i);
      }
      shape.markJoined(row, join);
    } else if (joiner.lookup.required()) {
      throw new IllegalArgumentException(
          "this %s refers by %s to a %s that does not exist: insert that first"
              .formatted(shape.entity().name(), String.join(", ", join.on()), join.entity()));
    }
  }

  private static Joiner joiner(Context context, Lookup lookup) {
    Join join = lookup.join();
    return new Joiner(
        lookup,
        new Reader(context, lookup.read()),
        Field.own(join.on()),
        lookup.read().fields().stream().map(field -> new Field(join, field.column())).toList());
  }
}
