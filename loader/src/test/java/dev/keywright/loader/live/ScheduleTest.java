package dev.keywright.loader.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.core.progress.Progress;
import dev.keywright.modeler.run.QueryResult;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final double HUGE = 1e9;
  private static final Duration LENGTH = Duration.ofMillis(400);

  /** Only two calls are sent during the stall, but half of all calls were due in it. */
  @Test
  void should_charge_a_stall_to_every_call_that_it_delayed() {
    var recovery = new CompletableFuture<Boolean>();
    var flow =
        new Flow(
            new CallStats("q", false),
            1000,
            HUGE,
            () -> recovery.completeOnTimeout(true, 200, TimeUnit.MILLISECONDS));

    QueryResult result = run(flow).getFirst();

    assertThat(result.due()).isEqualTo(400);
    assertThat(result.latency().p95()).isGreaterThan(Duration.ofMillis(150));
  }

  @Test
  void should_count_unanswered_calls_and_not_hold_back_other_flows() {
    var stuck = new Flow(new CallStats("stuck", false), 100, HUGE, CompletableFuture::new);
    var fine = new Flow(new CallStats("fine", false), 20, 1, CompletableFuture::allOf);

    List<QueryResult> results = run(stuck, fine);

    assertThat(results.get(0).unfinished()).isEqualTo(40);
    assertThat(results.get(0).latency()).isNull();
    assertThat(results.get(1).succeeded()).isEqualTo(8);
  }

  private static List<QueryResult> run(Flow... flows) {
    var schedule = new Schedule(List.of(flows), new Outcomes());
    schedule.run(LENGTH, Progress.SILENT.start("", 0));
    schedule.awaitAnswers(Duration.ofMillis(250));
    return schedule.results();
  }
}
