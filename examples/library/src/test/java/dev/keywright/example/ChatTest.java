package dev.keywright.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.datastax.oss.driver.api.core.uuid.Uuids;
import dev.keywright.loader.executor.Arguments;
import dev.keywright.loader.executor.Cursor;
import dev.keywright.loader.executor.Page;
import dev.keywright.testkit.TestCassandra;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("install")
class ChatTest {
  private static Chat chat;

  private final UUID room = UUID.randomUUID();
  private final Instant now = Instant.now();

  @BeforeAll
  static void create() throws IOException {
    chat = Chat.create(TestCassandra.shared().session(), Path.of("../chat.yaml"));
  }

  @Test
  void should_page_back_through_the_months() {
    for (int week = 0; week < 60; week++) {
      await(chat.send(room, weeksAgo(week), room, "week " + week));
    }
    await(chat.edit(room, weeksAgo(55), "edited"));
    await(chat.edit(room, weeksAgo(60), "never sent"));
    Instant began = now.minus(Duration.ofDays(500));

    Page first = await(chat.read(room, began, null));
    Page second = await(chat.read(room, began, new Cursor(first.next().text())));

    assertThat(first.rows()).hasSize(50).first().returns("week 0", row -> row.get("body"));
    assertThat(second.rows()).hasSize(10).element(5).returns("edited", row -> row.get("body"));
    assertThat(second.next()).isNull();
  }

  @Test
  void should_name_a_callers_mistake() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> chat.executor().select("latest_messages", Arguments.of(room)))
        .withMessageContaining("Arguments.since");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> chat.executor().select("latest_messages", Arguments.of(7)))
        .withMessageContaining("conversation_id is uuid");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> chat.executor().insert("message", Map.of("bdy", "")))
        .withMessageContaining("Did you mean 'body'?");
  }

  private UUID weeksAgo(int weeks) {
    return Uuids.startOf(now.minus(Duration.ofDays(7L * weeks)).toEpochMilli());
  }

  private static <T> T await(CompletionStage<T> call) {
    return call.toCompletableFuture().join();
  }
}
