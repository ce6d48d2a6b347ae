package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.ColumnDefinitions;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.loader.executor.Selection.Kept;
import dev.keywright.modeler.plan.ReadPlan;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one read plan.
 *
 * <p>Each partition is asked for all the rows that the page still lacks, since any one of them may
 * hold them all. What comes back is sorted and cut, so a call holds at most twice its limit.
 */
final class Reader {
  private static final int UNLIMITED = Integer.MAX_VALUE;

  final ReadPlan plan;
  private final Context context;
  private final Router router;
  private final List<Planned> first;
  private final List<Planned> resume;
  private final Selection selection;
  private final Totals totals;
  private final int limit;

  Reader(Context context, ReadPlan plan) {
    this.context = context;
    this.plan = plan;
    PreparedDesign design = context.design();
    Copy copy = design.copy(plan.table());
    router = new Router(context, copy, plan.route());
    first = List.of(design.planned(plan.table(), plan.first(), Sender.Access.READ));
    resume =
        plan.resume().stream()
            .map(statement -> design.planned(plan.table(), statement, Sender.Access.READ))
            .toList();
    ColumnDefinitions columns = first.getFirst().prepared.getResultSetDefinitions();
    selection = new Selection(plan, copy, columns, design.codecs);
    totals = new Totals(plan.totals(), columns, design.codecs);
    limit = plan.limit() == null ? UNLIMITED : plan.limit();
  }

  CompletionStage<Page> page(Call call) {
    var run = new Run(call);
    if (!plan.totals().isEmpty()) {
      Totals.Running sums = totals.start();
      return run.allPartitions(UNLIMITED, kept -> sums.add(kept.row()))
          .thenApply(_ -> new Page(List.of(sums.result()), null));
    }
    var best = new Best();
    CompletionStage<Void> read =
        switch (plan.merge()) {
          case BUCKET_BY_BUCKET -> run.bucketByBucket(best);
          case ALL_AT_ONCE -> run.allPartitions(limit, best::add);
          case SORT_IN_CLIENT -> run.allPartitions(UNLIMITED, best::add);
        };
    return read.thenApply(_ -> best.page());
  }

  /** Hands over the rows of {@link #page} in no order, holding none if there is no limit. */
  CompletionStage<Void> visit(Call call, Consumer<ResultRow> visitor) {
    return limit == UNLIMITED && plan.totals().isEmpty()
        ? new Run(call)
            .allPartitions(UNLIMITED, kept -> visitor.accept(selection.result(kept.row())))
        : page(call).thenAccept(page -> page.rows().forEach(visitor));
  }

  /** One call. */
  private final class Run {
    private final Call call;
    private final Predicate<Row> filter;
    private final Map<String, ByteBuffer> cursor = new HashMap<>();

    Run(Call call) {
      this.call = call;
      filter = selection.filter(call);
      List<ByteBuffer> position = call.cursor();
      if (position != null && position.size() != plan.order().size()) {
        throw new IllegalArgumentException("the cursor is from another query");
      }
      for (int i = 0; position != null && i < position.size(); i++) {
        cursor.put(plan.order().get(i).column().name(), position.get(i));
      }
    }

    CompletionStage<Void> allPartitions(int wanted, Consumer<Kept> sink) {
      List<Planned> statements = call.cursor() == null ? first : resume;
      return router.visitAll(call, key -> new Stream(key, statements, wanted, sink).read());
    }

    CompletionStage<Void> bucketByBucket(Best best) {
      List<ByteBuffer> position = call.cursor();
      Long resumed = position == null ? null : router.bucketOf(position.getFirst());
      BucketWalk walk = router.walk(call);
      PrimitiveIterator.OfLong buckets = (resumed == null ? walk : walk.from(resumed)).indexes();
      return router
          .keys(call)
          .thenCompose(keys -> Async.repeat(() -> nextBucket(keys, buckets, resumed, best)));
    }

    private CompletionStage<Boolean> nextBucket(
        List<@Nullable ByteBuffer[]> keys,
        PrimitiveIterator.OfLong buckets,
        @Nullable Long resumed,
        Best best) {
      int wanted = limit - best.size();
      if (wanted <= 0 || keys.isEmpty() || !buckets.hasNext()) {
        return CompletableFuture.completedFuture(false);
      }
      long bucket = buckets.nextLong();
      List<Planned> statements = resumed != null && resumed == bucket ? resume : first;
      return Async.each(
              router.inBucket(keys, bucket),
              Context.AT_ONCE,
              key -> new Stream(key, statements, wanted, best::add).read())
          .thenApply(_ -> true);
    }

    /** The rows of one key, statement by statement and page by page. */
    private final class Stream {
      private final @Nullable ByteBuffer[] key;
      private final Iterator<Planned> statements;
      private final Consumer<Kept> sink;
      private int wanted;
      private @Nullable BoundStatement nextPage;

      Stream(
          @Nullable ByteBuffer[] key, List<Planned> statements, int wanted, Consumer<Kept> sink) {
        this.key = key;
        this.statements = statements.iterator();
        this.wanted = wanted;
        this.sink = sink;
      }

      CompletionStage<Void> read() {
        return statements.hasNext() ? Async.repeat(this::fetch) : Async.done();
      }

      private CompletionStage<Boolean> fetch() {
        BoundStatement statement =
            nextPage != null ? nextPage : statements.next().bindKey(key, call, cursor, wanted);
        return context
            .sender()
            .send(plan.table(), Sender.Access.READ, statement)
            .thenApply(result -> take(statement, result));
      }

      private boolean take(BoundStatement statement, AsyncResultSet result) {
        for (Row row : result.currentPage()) {
          Kept kept = wanted > 0 && filter.test(row) ? selection.keep(row, call.cursor()) : null;
          if (kept != null) {
            sink.accept(kept);
            wanted--;
          }
        }
        nextPage =
            result.hasMorePages()
                ? statement.setPagingState(result.getExecutionInfo().getPagingState())
                : null;
        return wanted > 0 && (nextPage != null || statements.hasNext());
      }
    }
  }

  /** The first rows in the plan's order, up to its limit. */
  private final class Best {
    private final List<Kept> rows = new ArrayList<>();

    synchronized void add(Kept row) {
      rows.add(row);
      if (rows.size() / 2 >= limit) {
        cut();
      }
    }

    synchronized int size() {
      return rows.size();
    }

    synchronized Page page() {
      cut();
      return new Page(
          rows.stream().map(kept -> selection.result(kept.row())).toList(),
          rows.size() == limit ? Cursor.at(rows.get(limit - 1).position()) : null);
    }

    private void cut() {
      rows.sort((one, other) -> selection.compare(one.position(), other.position()));
      rows.subList(Math.min(limit, rows.size()), rows.size()).clear();
    }
  }
}
