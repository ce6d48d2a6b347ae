package dev.keywright.modeler.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keywright.core.failure.InputException;
import dev.keywright.modeler.workload.Condition;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Operand;
import dev.keywright.modeler.workload.Sql;
import dev.keywright.modeler.workload.Workload;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadReaderTest {
  private static final String CLEAN =
      """
      keyspace: chat
      cluster: {nodes: 6, replication: 3}
      entities:
        message:
          id: [message_id]
          columns: {room: uuid, message_id: timeuuid, body: text}
          sizes: {body: 200 B}
          time: message_id
          volume:
            - {per: [room], keys: 2M, typical: 20/day, largest: 5k/day}
      queries:
        latest: SELECT * FROM message WHERE room = ? ORDER BY message_id DESC LIMIT 50
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          entities: | entites: | 3 | Did you mean 'entities'?
          largest: | largst: | 10 | Did you mean 'largest'?
          body: text | body: txet | 6 | Did you mean 'text'?
          body: text | body: counter | 6 | count(*)
          body: text | body: map<text, int> | 6 | a comma ends a value
          time: message_id | time: mesage_id | 8 | Did you mean 'message_id'?
          time: message_id | time: room | 8 | does not tell the time
          5k/day | 5000 | 10 | must be a rate
          5k/day | 5k/dya | 10 | 'dya' is not a duration
          5k/day | "1,500/day" | 10 | ambiguous
          5k/day | 5/day | 10 | typical is above largest
          5k/day | 5k rows | 10 | both be rates
          nodes: 6 | nodes: 2 | 2 | replication 3
          keyspace: chat | keyspace:\u00A0chat | 2 | no-break space
          keyspace: chat | keyspace: system_auth | 1 | server's own
          FROM message | FROM messages | 12 | Did you mean 'message'?
          WHERE room | WHERE rom | 12 | Did you mean 'room'?
          WHERE room | WERE room | 12 | Did you mean 'WHERE'?
          SELECT | SELCT | 12 | Did you mean 'SELECT'?
          room = ? | room = ? OR body = ? | 12 | use IN
          room = ? | room = 7 | 12 | 7 is no value for room (uuid)
          room = ? | room = ? AND room > ? | 12 | takes one = or IN
          SELECT * | SELECT where | 12 | double quotes
          SELECT * | SELECT lower(body) | 12 | only functions
          SELECT * | SELECT max(body) | 12 | ORDER BY with LIMIT 1
          room = ? | room <> ? | 12 | negation
          room = ? | message_id > now() | 12 | pass a computed one as ?
          room = ? | (room, body) > (?, ?) | 12 | has a cursor
          room = ? | room IN (SELECT room FROM x) | 12 | no subqueries
          latest: | u: UPDATE message SET body = body + ?\\n  latest: | 12 | no arithmetic
          latest: | d: DELETE FROM message\\n  latest: | 12 | needs a WHERE
          body: text | body: long | 6 | Did you mean 'bigint'?
          body: text | body: varchar(20) | 6 | no length
          id: [message_id] | id: room, message_id | 5 | [room, message_id]
          message WHERE | message LEFT JOIN x ON a = b WHERE | 12 | The only join
          LIMIT 50 | LIMIT ? | 12 | whole number
          LIMIT 50 | LIMIT | 12 | ends too soon
          `    sizes` | `    id: [room]\\n    sizes` | 7 | 'id' appears twice
          `    sizes` | `\\tsizes` | 7 | tab
          """)
  void should_name_the_line_the_cause_and_the_fix(String good, String bad, int line, String cause) {
    String text = CLEAN.replace(good, bad.translateEscapes());

    assertThatThrownBy(() -> WorkloadReader.read("w.yaml", text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("w.yaml:" + line + ": ")
        .hasMessageContaining(cause);
  }

  @Test
  void should_read_a_file_as_windows_saves_it() throws IOException {
    String saved = "\uFEFF" + CLEAN.replace("\n", "\r\n\r\n");

    for (var charset : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE)) {
      Workload workload =
          WorkloadReader.read("w.yaml", new ByteArrayInputStream(saved.getBytes(charset)));
      assertThat(workload.entities()).isEqualTo(read(CLEAN).entities());
    }
  }

  @Test
  void should_read_other_spellings_alike() {
    Workload typed =
        read(
            CLEAN
                .replace("keyspace", "Keyspace")
                .replace("timeuuid", "TIMEUUID")
                .replace("[message_id]", "message_id")
                .replace("5k/day", "'5000,0 rows per Day'")
                .replace(
                    "SELECT * FROM message WHERE room = ?",
                    "select m.* from Message AS m where M.ROOM = :room")
                .replace("50", "50;")
                .replace("50;00", "5000"));

    assertThat(typed.entities()).isEqualTo(read(CLEAN).entities());
    assertThat(typed.queries().getFirst().sql()).isEqualTo(read(CLEAN).queries().getFirst().sql());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count(body) FROM chat.message JOIN room USING (room) WHERE (room = $1 AND body = $2)",
        "count(1) FROM message m JOIN room r ON (m.room = r.room) /* why */ WHERE (room = %s) AND body = @b"
      })
  void should_read_the_sql_of_other_dialects_alike(String typed) {
    String before =
        CLEAN.replace("queries:", "  room: {id: room, columns: {room: uuid}}\nqueries:")
            + "  q: SELECT ";
    String plain =
        "count(*) FROM message JOIN room ON message.room = room.room WHERE room = ? AND body = ?";

    assertThat(read(before + typed).queries().get(1).sql())
        .isEqualTo(read(before + plain).queries().get(1).sql());
  }

  @Test
  void should_number_the_markers_from_left_to_right() {
    var update =
        (Sql.Update)
            read(CLEAN
                    + "  u: UPDATE message SET body = ? WHERE room IN ? AND message_id BETWEEN ? AND ?")
                .queries()
                .get(1)
                .sql();

    assertThat(update.set().getFirst().value()).isEqualTo(new Operand.Parameter(0));
    assertThat(update.where())
        .extracting(Condition::operand)
        .containsExactly(
            new Operand.ParameterList(1), new Operand.Parameter(2), new Operand.Parameter(3));
  }

  @Test
  void should_take_everyday_keywords_as_names() {
    Workload workload =
        read(
            CLEAN
                .replace("message:", "order:")
                .replace("FROM message", "FROM order")
                .replace("room", "from"));

    assertThat(workload.queries().getFirst().sql().entity()).isEqualTo("order");
    assertThat(workload.queries().getFirst().sql().where().getFirst().field())
        .isEqualTo(Field.own("from"));
  }

  @Test
  void should_follow_aliases_and_merges() {
    Workload workload =
        read(
            CLEAN
                .replace("  message:", "  message: &base")
                .replace("queries:", "  draft: {<<: *base, retention: 1 day}\nqueries:"));

    assertThat(workload.entity("draft").columns()).isEqualTo(workload.entity("message").columns());
    assertThat(workload.entity("draft").retention()).hasDays(1);
  }

  @Test
  void should_refuse_files_past_its_limits() {
    var doubling = new StringBuilder("types:\n  t0: {a: int}\n");
    var merges = new StringBuilder("accept:\n  <<:\n  - &m0 {a: b}\n");
    for (int i = 1; i < 40; i++) {
      doubling.append("  t%d: {a: frozen<t%d>, b: frozen<t%2$d>}\n".formatted(i, i - 1));
    }
    for (int i = 1; i < 9; i++) {
      merges.append("  - &m%d {<<: [%s]}\n".formatted(i, ("*m" + (i - 1) + ", ").repeat(50)));
    }

    assertThatThrownBy(() -> read("a: " + "[".repeat(10_000)))
        .hasMessageContaining("Nesting Depth");
    assertThatThrownBy(() -> read("a:\n" + "- []\n".repeat(310_000)))
        .hasMessageContaining("300,000 values");
    assertThatThrownBy(() -> read(CLEAN + "accept: &a {<<: *a}")).hasMessageContaining("nest over");
    assertThatThrownBy(() -> read(CLEAN + merges)).hasMessageContaining("aliases expand");
    assertThatThrownBy(() -> read(CLEAN + doubling)).hasMessageContaining("1,000 parts");
    assertThatThrownBy(
            () -> WorkloadReader.read("w.yaml", new ByteArrayInputStream(new byte[5 << 20])))
        .hasMessageContaining("4 MiB");
  }

  private static Workload read(String text) {
    return WorkloadReader.read("w.yaml", text);
  }
}
