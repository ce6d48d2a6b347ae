package dev.keywright.reports.document;

import java.util.ArrayList;
import java.util.List;

/** A run of prose that is all words or all code. */
public record Prose(String text, boolean code) {
  /** Splits text at its backticks. If they do not pair up, they are part of the words. */
  public static List<Prose> runs(String text) {
    String[] parts = text.split("`", -1);
    if (parts.length % 2 == 0 || text.contains("``")) {
      return List.of(new Prose(text, false));
    }
    List<Prose> runs = new ArrayList<>();
    for (int i = 0; i < parts.length; i++) {
      runs.add(new Prose(parts[i], i % 2 == 1));
    }
    return List.copyOf(runs);
  }
}
