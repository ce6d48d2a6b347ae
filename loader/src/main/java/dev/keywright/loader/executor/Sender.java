package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import java.util.concurrent.CompletionStage;

/** Sends each statement of a plan: the place to set a consistency level, or to count and trace. */
@FunctionalInterface
public interface Sender {
  /** What a statement does to its partition. */
  enum Access {
    READ,
    WRITE
  }

  /** Sends a statement for one partition of the table of this name. Must not block. */
  CompletionStage<AsyncResultSet> send(String table, Access access, BoundStatement statement);
}
