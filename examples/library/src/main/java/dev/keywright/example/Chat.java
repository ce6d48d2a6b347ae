package dev.keywright.example;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Ddl;
import dev.keywright.loader.executor.Arguments;
import dev.keywright.loader.executor.Cursor;
import dev.keywright.loader.executor.Page;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.design.Designer;
import dev.keywright.modeler.reader.WorkloadReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A chat's storage, written against {@code examples/chat.yaml} with no thought of buckets. */
public record Chat(PlanExecutor executor) {
  /** Designs the workload's tables, creates them on a development cluster, and prepares them. */
  public static Chat create(CqlSession session, Path workload) throws IOException {
    Design design = Designer.design(WorkloadReader.read(workload));
    session.execute(Ddl.createKeyspace(design.workload().keyspace(), Replication.ofFactor(1)));
    Ddl.create(design.schema()).forEach(session::execute);
    return new Chat(PlanExecutor.prepare(session, design).toCompletableFuture().join());
  }

  /** Stores a message in the bucket of its timeuuid. */
  public CompletionStage<Void> send(UUID conversation, UUID message, UUID sender, String body) {
    return executor.insert(
        "message",
        Map.of(
            "conversation_id",
            conversation,
            "message_id",
            message,
            "sender_id",
            sender,
            "body",
            body));
  }

  /** Changes a message, if it exists. */
  public CompletionStage<Void> edit(UUID conversation, UUID message, String body) {
    return executor.change("edit_message", Arguments.of(body, conversation, message));
  }

  /** The latest messages, or those before a cursor, back to when the conversation began. */
  public CompletionStage<Page> read(UUID conversation, Instant began, @Nullable Cursor cursor) {
    return executor.select(
        "latest_messages", Arguments.of(conversation).since(began).after(cursor));
  }
}
