package dev.keywright.modeler.design;

import static dev.keywright.modeler.design.Designs.events;
import static dev.keywright.modeler.design.Designs.rules;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keywright.modeler.plan.ChangePlan;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  private static final String JOINED =
      "SELECT price, name FROM event JOIN account ON event.account_id = account.account_id WHERE kind = ? ORDER BY score";
  private static final String BY_ID = "SELECT * FROM event WHERE event_id = ?";

  @ParameterizedTest
  @CsvSource({
    "UPDATE event SET price = ?, 0",
    "DELETE FROM event, 0",
    "UPDATE event SET score = ?, 1",
    "UPDATE event SET account_id = ?, 1"
  })
  void should_look_up_a_parent_only_to_write_its_columns(String change, int lookups) {
    Design design = events("", JOINED, BY_ID, change + " WHERE event_id = ?");

    assertThat(((ChangePlan.ReadFirst) design.changes().get("q3")).lookups()).hasSize(lookups);
  }

  @Test
  void should_look_up_a_parent_that_may_have_been_deleted() {
    Design design =
        events(
            "",
            JOINED,
            BY_ID,
            "UPDATE event SET price = ? WHERE event_id = ?",
            "DELETE FROM account WHERE account_id = ?");

    assertThat(((ChangePlan.ReadFirst) design.changes().get("q3")).lookups()).hasSize(1);
  }

  @Test
  void should_not_call_another_parent_a_change_of_key() {
    assertThat(rules(events("", JOINED, "UPDATE event SET account_id = ? WHERE event_id = ?")))
        .doesNotContain("key-column-update");
  }
}
