package dev.keywright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class KeywrightTest {
  @Test
  void should_list_the_commands_and_exit_2_when_none_is_named() {
    Run run = Run.of();

    assertThat(run.code()).isEqualTo(2);
    assertThat(run.out()).contains("demo", "measure", "Exit codes:");
  }

  @Test
  void should_suggest_the_command_that_was_meant() {
    Run run = Run.of("desgin");

    assertThat(run.code()).isEqualTo(2);
    assertThat(run.err()).contains("Did you mean 'design'?");
  }

  @Test
  void should_not_echo_a_password_that_was_given_as_an_argument() {
    for (Run run :
        List.of(
            Run.of("measure", "ks", "--pass=hunter2"),
            Run.of("measure", "ks", "--password", "hunter2"),
            Run.of("measure", "ks", "-u", "--password=hunter2"),
            Run.of("load", "-pw", "hunter2"),
            Run.of("measure", "ks", "--jmx-address", "a=me:hunter2@a", "--debug"),
            Run.of("measure", "ks", "-phunter2"))) {
      assertThat(run.code()).isEqualTo(2);
      assertThat(run.out() + run.err()).doesNotContain("hunter2");
    }
  }

  @Test
  void should_give_help_within_80_columns_for_every_command() {
    for (String command : Keywright.commandLine().getSubcommands().keySet()) {
      Run run = Run.of(command, "--help");

      assertThat(run.code()).as(command).isZero();
      assertThat(run.out().lines()).as(command).isNotEmpty().allMatch(line -> line.length() <= 80);
    }
  }

  @Test
  void should_list_a_commands_own_options_before_the_shared_ones() {
    Run run = Run.of("help", "load");

    assertThat(run.code()).isZero();
    assertThat(run.out())
        .containsSubsequence("--history", "Output:", "--format", "Connection:", "--host", "--tls")
        .containsOnlyOnce("--host=")
        .doesNotContain("--password,");
  }

  @Test
  void should_show_a_stack_trace_only_with_debug() {
    assertThat(Run.of("design", "absent.yaml").err())
        .contains("absent.yaml")
        .doesNotContain("\tat ");
    assertThat(Run.of("design", "absent.yaml", "--debug").err()).contains("\tat ");
  }

  @Test
  void should_keep_terminal_escapes_out_of_errors() {
    assertThat(Run.of("design", "\u001b[2Jx.yaml").err())
        .contains("x.yaml")
        .doesNotContain("\u001b");
  }
}
