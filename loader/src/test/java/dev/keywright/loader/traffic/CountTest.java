package dev.keywright.loader.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CountTest {
  @Test
  void should_prefer_an_exact_replica_to_a_higher_estimate() {
    assertThat(Count.best(List.of(new Count(810, 90), new Count(769, 0))))
        .isEqualTo(new Count(769, 0));
  }

  @Test
  void should_pass_over_a_replica_that_certainly_missed_writes() {
    assertThat(Count.best(List.of(new Count(100, 0), new Count(769, 30))))
        .isEqualTo(new Count(769, 30));
  }
}
