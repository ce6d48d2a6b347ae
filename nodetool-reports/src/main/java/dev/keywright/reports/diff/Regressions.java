package dev.keywright.reports.diff;

import dev.keywright.core.finding.Finding;
import java.util.List;

/**
 * Compares the findings of one table, or of the cluster. They are matched by rule and aspect and
 * not by key, because a fix changes the keys and redaction hides them.
 */
final class Regressions {
  private Regressions() {}

  /** The findings whose rule did not fire before, or fired less severely. */
  static List<Finding> newOrWorse(List<Finding> before, List<Finding> after) {
    return after.stream()
        .filter(now -> before.stream().noneMatch(then -> covers(then, now)))
        .toList();
  }

  /** The findings whose rule fired before, as severely or more. */
  static List<Finding> standing(List<Finding> before, List<Finding> after) {
    return after.stream()
        .filter(now -> before.stream().anyMatch(then -> covers(then, now)))
        .toList();
  }

  /** The earlier findings whose rule no longer fires. */
  static List<Finding> gone(List<Finding> before, List<Finding> after) {
    return before.stream()
        .filter(then -> after.stream().noneMatch(now -> sameFault(then, now)))
        .toList();
  }

  private static boolean covers(Finding then, Finding now) {
    return sameFault(then, now)
        && then.severity().atLeast(now.severity())
        && (then.accepted() == null || now.accepted() != null);
  }

  private static boolean sameFault(Finding then, Finding now) {
    return then.rule().equals(now.rule()) && then.aspect() == now.aspect();
  }
}
