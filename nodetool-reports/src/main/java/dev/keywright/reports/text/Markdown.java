package dev.keywright.reports.text;

import dev.keywright.reports.document.Prose;
import java.util.regex.Pattern;

/** Escapes text for GitHub-flavoured Markdown, so that none of it is read as markup. */
final class Markdown {
  /** Inline markup, an underscore that could emphasise, and what could open a block or a link. */
  private static final Pattern SPECIAL =
      Pattern.compile(
          "[\\\\`*\\[\\]<>|~&#$]|(?<!\\p{Alnum})_|_(?!\\p{Alnum})|^[-+=]|(?<=^\\d{1,9})[.)](?= |$)"
              + "|:(?=//)|(?<=www)\\.");

  /** GitHub notifies the person whom a word like this names, unless the word is code. */
  private static final Pattern MENTION = Pattern.compile("@(?=\\w)");

  private Markdown() {}

  static String words(String text) {
    String escaped = SPECIAL.matcher(TerminalText.safe(text)).replaceAll("\\\\$0");
    return MENTION.matcher(escaped).replaceAll("@&#8203;");
  }

  static String prose(String text) {
    var markdown = new StringBuilder();
    for (Prose run : Prose.runs(text.strip())) {
      markdown.append(run.code() ? code(run.text()) : words(run.text()));
    }
    return markdown.toString();
  }

  static String code(String text) {
    String safe = TerminalText.safe(text);
    String ticks = ticks(safe, 1);
    String space = safe.contains("`") ? " " : "";
    return safe.isEmpty() ? "" : ticks + space + safe + space + ticks;
  }

  static String fenced(String language, String text) {
    String fence = ticks(text, 3);
    return fence + language + "\n" + TerminalText.safeLines(text).stripTrailing() + "\n" + fence;
  }

  /** A run of backticks longer than any in the text. */
  private static String ticks(String text, int least) {
    int length = least;
    int run = 0;
    for (int at = 0; at < text.length(); at++) {
      run = text.charAt(at) == '`' ? run + 1 : 0;
      length = Math.max(length, run + 1);
    }
    return "`".repeat(length);
  }
}
