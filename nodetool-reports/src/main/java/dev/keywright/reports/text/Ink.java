package dev.keywright.reports.text;

import dev.keywright.reports.document.Tone;

/** Colours text with ANSI codes, or leaves it as it is. */
record Ink(boolean colour) {
  static final Ink NONE = new Ink(false);

  String in(Tone tone, String text) {
    return switch (tone) {
      case BAD -> styled("31", text);
      case WARNING -> styled("33", text);
      case GOOD -> styled("32", text);
      case MUTED -> styled("2", text);
      case PLAIN -> text;
    };
  }

  String bold(String text) {
    return styled("1", text);
  }

  String accent(String text) {
    return styled("36", text);
  }

  private String styled(String code, String text) {
    return colour && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
