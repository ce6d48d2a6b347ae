package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.keywright.testkit.TestCassandra;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WatchCommandTest {
  @Test
  void should_print_plain_lines_with_safe_keys_when_not_on_a_terminal() {
    TestCassandra cassandra = TestCassandra.shared();
    CqlSession session = cassandra.session();
    String keyspace = cassandra.createKeyspace();
    session.execute("CREATE TABLE %s.t (k text PRIMARY KEY)".formatted(keyspace));

    CompletableFuture<Run> watch =
        CompletableFuture.supplyAsync(() ->
            Run.of(
                "watch",
                keyspace,
                "--count",
                2,
                "--interval",
                "500ms",
                "--host",
                cassandra.address(),
                "--port",
                cassandra.port()));
    while (!watch.isDone()) {
      session.execute("INSERT INTO %s.t (k) VALUES (?)".formatted(keyspace), "a\u001b[2J");
    }

    Run run = watch.join();
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out())
        .doesNotContain("\u001b")
        .containsPattern(
            "partition "
                + keyspace
                + "\\.t 'a.*\\[2J'.* writes [\\d,.]+/s \\(1× median\\) reads 0/s")
        .contains(" range (", " node " + cassandra.node().address());
    assertThat(run.out().lines().filter(line -> line.contains(" total "))).hasSize(2);
  }

  @Test
  void should_refuse_a_format_that_it_cannot_stream() {
    Run run = Run.of("watch", "--format", "html");

    assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
    assertThat(run.err()).contains("text or json");
  }
}
