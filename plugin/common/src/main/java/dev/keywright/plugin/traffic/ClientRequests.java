package dev.keywright.plugin.traffic;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.cassandra.cql3.BatchQueryOptions;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.QueryEvents;
import org.apache.cassandra.cql3.QueryOptions;
import org.apache.cassandra.cql3.restrictions.StatementRestrictions;
import org.apache.cassandra.cql3.statements.BatchStatement;
import org.apache.cassandra.cql3.statements.ModificationStatement;
import org.apache.cassandra.cql3.statements.SelectStatement;
import org.apache.cassandra.exceptions.RequestExecutionException;
import org.apache.cassandra.exceptions.RequestTimeoutException;
import org.apache.cassandra.schema.TableMetadata;
import org.apache.cassandra.service.ClientState;
import org.apache.cassandra.service.QueryState;
import org.apache.cassandra.transport.Message;
import org.jspecify.annotations.Nullable;

/**
 * Counts the requests that this node coordinates: reads, latency and timeouts.
 *
 * <p>Only here is a read seen once, whatever its consistency level and whether or not it finds
 * anything. Writes are counted where they are applied, which costs less than working out their keys
 * again, so here only one in {@value #WRITE_SAMPLE} is timed. Every timeout counts.
 */
public final class ClientRequests implements QueryEvents.Listener {
  private static final int WRITE_SAMPLE = 16;

  private final Windows windows;
  private final Consumer<Throwable> onFault;

  // Guardrails leave internal calls alone; with the client's state they would warn twice.
  private final ClientState internal = ClientState.forInternalCalls();

  public ClientRequests(Windows windows, Consumer<Throwable> onFault) {
    this.windows = windows;
    this.onFault = onFault;
  }

  @Override
  public void querySuccess(
      CQLStatement statement,
      String query,
      QueryOptions options,
      QueryState state,
      long startMillis,
      Message.Response response) {
    count(statement, options, startMillis, null);
  }

  @Override
  public void executeSuccess(
      CQLStatement statement,
      String query,
      QueryOptions options,
      QueryState state,
      long startMillis,
      Message.Response response) {
    count(statement, options, startMillis, null);
  }

  @Override
  public void queryFailure(
      @Nullable CQLStatement statement,
      String query,
      QueryOptions options,
      QueryState state,
      Exception cause) {
    count(statement, options, 0, cause);
  }

  @Override
  public void executeFailure(
      @Nullable CQLStatement statement,
      @Nullable String query,
      QueryOptions options,
      QueryState state,
      Exception cause) {
    count(statement, options, 0, cause);
  }

  @Override
  public void batchSuccess(
      BatchStatement.Type type,
      List<? extends CQLStatement> statements,
      List<String> queries,
      List<List<ByteBuffer>> values,
      QueryOptions options,
      QueryState state,
      long startMillis,
      Message.Response response) {
    countBatch(statements, values, options, startMillis, null);
  }

  @Override
  public void batchFailure(
      BatchStatement.Type type,
      List<? extends CQLStatement> statements,
      List<String> queries,
      List<List<ByteBuffer>> values,
      QueryOptions options,
      QueryState state,
      Exception cause) {
    countBatch(statements, values, options, 0, cause);
  }

  private void count(
      @Nullable CQLStatement statement,
      QueryOptions options,
      long startMillis,
      @Nullable Exception failure) {
    try {
      if (statement instanceof SelectStatement) {
        countRead((SelectStatement) statement, options, startMillis, failure);
      } else if (statement instanceof ModificationStatement && worthTiming(failure)) {
        timeWrite(List.of(statement), i -> options, startMillis, failure);
      } else if (statement instanceof BatchStatement && worthTiming(failure)) {
        timeWrite(((BatchStatement) statement).getStatements(), i -> options, startMillis, failure);
      }
    } catch (Throwable fault) {
      onFault.accept(fault);
    }
  }

  private void countBatch(
      List<? extends CQLStatement> statements,
      List<List<ByteBuffer>> values,
      QueryOptions options,
      long startMillis,
      @Nullable Exception failure) {
    try {
      if (worthTiming(failure)) {
        BatchQueryOptions each =
            BatchQueryOptions.withPerStatementVariables(options, values, List.of());
        timeWrite(statements, each::forStatement, startMillis, failure);
      }
    } catch (Throwable fault) {
      onFault.accept(fault);
    }
  }

  private void countRead(
      SelectStatement select, QueryOptions options, long startMillis, @Nullable Exception failure) {
    StatementRestrictions where = select.getRestrictions();
    boolean executed = failure == null || failure instanceof RequestExecutionException;
    if (executed && !where.isKeyRange() && LocalState.isUserTable(select.table)) {
      for (ByteBuffer key : where.getPartitionKeys(options, internal)) {
        windows.add(select.table, timed(event(select.table, key).read(), startMillis, failure, 1));
      }
    }
  }

  private static boolean worthTiming(@Nullable Exception failure) {
    return failure == null
        ? ThreadLocalRandom.current().nextInt(WRITE_SAMPLE) == 0
        : failure instanceof RequestTimeoutException;
  }

  private void timeWrite(
      List<? extends CQLStatement> statements,
      IntFunction<QueryOptions> options,
      long startMillis,
      @Nullable Exception failure) {
    Map<KeyCount, TableMetadata> partitions = new HashMap<>();
    for (int i = 0; i < statements.size(); i++) {
      ModificationStatement write = (ModificationStatement) statements.get(i);
      if (LocalState.isUserTable(write.metadata)) {
        for (ByteBuffer key :
            write.getRestrictions().getPartitionKeys(options.apply(i), internal)) {
          partitions.put(event(write.metadata, key), write.metadata);
        }
      }
    }
    partitions.forEach(
        (event, table) -> windows.add(table, timed(event, startMillis, failure, WRITE_SAMPLE)));
  }

  private static KeyCount event(TableMetadata table, ByteBuffer key) {
    return Windows.event(table, table.partitioner.decorateKey(key));
  }

  private static KeyCount timed(
      KeyCount event, long startMillis, @Nullable Exception failure, int weight) {
    if (failure == null) {
      return event.took(Math.max(0, System.currentTimeMillis() - startMillis), weight);
    }
    return failure instanceof RequestTimeoutException ? event.timedOut() : event;
  }
}
