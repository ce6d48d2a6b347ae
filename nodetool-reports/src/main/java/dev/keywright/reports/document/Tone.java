package dev.keywright.reports.document;

import dev.keywright.core.finding.Severity;

/** How a figure or statement should strike the reader. Renderers show it by mark and by colour. */
public enum Tone {
  BAD("✗"),
  WARNING("!"),
  GOOD("✓"),
  PLAIN(""),
  MUTED("");

  private final String mark;

  Tone(String mark) {
    this.mark = mark;
  }

  /** The tone of a finding of this severity. */
  public static Tone of(Severity severity) {
    return switch (severity) {
      case ERROR -> BAD;
      case WARNING -> WARNING;
      case INFO -> PLAIN;
    };
  }

  /** The text after the sign that carries this tone where there is no colour. */
  public String marked(String text) {
    return mark.isEmpty() ? text : mark + " " + text;
  }
}
