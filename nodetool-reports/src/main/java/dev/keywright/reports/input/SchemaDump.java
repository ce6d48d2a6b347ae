package dev.keywright.reports.input;

import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * CQL statements that shape tables, as {@code DESCRIBE} prints them. This only finds where they
 * start and end among other output; core's parser reads them.
 */
final class SchemaDump implements Format.Section {
  private static final int MAX_LENGTH = 32 << 20;
  private static final int MAX_STATEMENTS = 50_000;
  private static final int MAX_PADDING = 1000;
  private static final Pattern START =
      Pattern.compile(
          "(?i)(?:(?:CREATE|ALTER|DROP)\\s+(?:KEYSPACE|SCHEMA|TABLE|COLUMNFAMILY|TYPE|MATERIALIZED)\\b|USE\\s+\\S+\\s*;)");
  private static final Pattern END = Pattern.compile(";\\s*+(?:$|--|//|/\\*)");

  private final Page page;
  private final String source;
  private final StringBuilder text = new StringBuilder();
  private long lines;
  private boolean inStatement;
  private boolean inComment;
  private int statements;

  private SchemaDump(Page page) {
    this.page = page;
    boolean deep = page.number() > MAX_PADDING;
    source = deep ? page.file() + " (from line " + page.number() + ")" : page.file();
    lines = deep ? page.number() - 1 : 0;
  }

  static Format.@Nullable Section open(String line, Page page) {
    return starts(line) || line.startsWith("/*") ? new SchemaDump(page) : null;
  }

  private static boolean starts(String line) {
    return "CADUcadu".indexOf(line.charAt(0)) >= 0
        && !line.startsWith("DEBUG")
        && START.matcher(line).lookingAt();
  }

  /** A pasted statement may lack its semicolon, and then has no end of its own. */
  @Override
  public boolean mayGiveUp(String line) {
    return (inStatement || inComment) && Character.isLetter(line.charAt(0)) && !starts(line);
  }

  @Override
  public boolean take(String line) {
    if (!inStatement && (inComment || line.startsWith("/*"))) {
      inComment = !line.contains("*/");
      return true;
    }
    if (!inStatement && !starts(line)) {
      return false;
    }
    if (text.length() + page.number() - lines > MAX_LENGTH
        || (!inStatement && ++statements > MAX_STATEMENTS)) {
      inStatement = false;
      throw new IllegalArgumentException(
          "a schema may have "
              + ByteSizes.format(MAX_LENGTH)
              + " and "
              + Counts.of(MAX_STATEMENTS, "statement")
              + " at most");
    }
    // Lines keep their numbers, for the parser's messages.
    text.append("\n".repeat((int) (page.number() - 1 - lines))).append(line).append('\n');
    lines = page.number();
    inStatement = !END.matcher(line).find();

    return true;
  }

  @Override
  public void close() {
    if (wasOfUse()) {
      page.evidence().schema(source, text.toString());
    }
  }

  @Override
  public boolean wasOfUse() {
    return !text.isEmpty();
  }
}
