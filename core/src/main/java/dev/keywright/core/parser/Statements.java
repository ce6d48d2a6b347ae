package dev.keywright.core.parser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Cuts a script into statements, one at a time.
 *
 * <p>A statement ends at a semicolon, at a cqlsh prompt, or where a line begins with words that can
 * only start the next one. So a missing semicolon, or prose pasted between statements, costs at
 * most that one statement. A missing quote would turn the rest of the script inside out; {@link
 * #recover} starts afresh at the first CREATE that the quote swallowed.
 */
final class Statements {
  private static final Map<String, Integer> KEYWORDS = keywords();
  private static final Set<Integer> RESERVED_OBJECTS =
      Set.of(
          CqlSyntaxParser.TABLE,
          CqlSyntaxParser.KEYSPACE,
          CqlSyntaxParser.INDEX,
          CqlSyntaxParser.MATERIALIZED);
  private static final Pattern LONE_CR = Pattern.compile("\\r(?!\\n)");
  private static final Pattern SWALLOWED =
      Pattern.compile("\\n[ \\t]*+(CREATE|ALTER)\\s", Pattern.CASE_INSENSITIVE);

  private final CqlSyntaxLexer lexer;
  private int previousLine;
  private Token current;
  private Token following;

  Statements(String text) {
    // The lexer counts lines by LF alone.
    lexer = new CqlSyntaxLexer(CharStreams.fromString(LONE_CR.matcher(text).replaceAll("\n")));
    current = lex();
    following = lex();
  }

  boolean hasNext() {
    while (current.getType() == CqlSyntaxLexer.SEMICOLON) {
      advance();
    }
    return current.getType() != Token.EOF;
  }

  /** The next statement without its semicolon, or a prompt by itself. */
  Statement next() {
    List<Token> tokens = new ArrayList<>();
    boolean prompt = current.getType() == CqlSyntaxLexer.PROMPT;
    do {
      if (tokens.size() <= Statement.MAX_TOKENS) {
        tokens.add(current);
      }
      advance();
    } while (!prompt && !atBoundary());
    return new Statement(tokens);
  }

  /** Goes back to the first statement that lies inside a quotation of this unreadable one. */
  void recover(Statement unreadable) {
    for (Token token : unreadable.tokens()) {
      String text = token.getText();
      Matcher swallowed = SWALLOWED.matcher(text);
      if (token.getType() != CqlSyntaxParser.OPEN_COMMENT && swallowed.find()) {
        String before = text.substring(0, swallowed.start(1));
        lexer.reset();
        lexer.getInputStream().seek(token.getStartIndex() + (int) before.codePoints().count());
        lexer.setLine(token.getLine() + (int) before.chars().filter(c -> c == '\n').count());
        current = lex();
        following = lex();
        return;
      }
    }
  }

  private boolean atBoundary() {
    boolean startsLine = current.getLine() > previousLine;
    return switch (current.getType()) {
      case Token.EOF, CqlSyntaxParser.SEMICOLON, CqlSyntaxParser.PROMPT -> true;
      case CqlSyntaxParser.OPEN_COMMENT -> true;
      case CqlSyntaxParser.CREATE, CqlSyntaxParser.USE ->
          startsLine && following.getType() != CqlSyntaxParser.ON;
      case CqlSyntaxParser.ALTER, CqlSyntaxParser.DROP ->
          startsLine && RESERVED_OBJECTS.contains(following.getType());
      default -> false;
    };
  }

  private void advance() {
    previousLine = current.getLine();
    current = following;
    following = lex();
  }

  private Token lex() {
    CommonToken token = (CommonToken) lexer.nextToken();
    if (token.getType() == CqlSyntaxParser.WORD) {
      String word = token.getText();
      token.setText(word);
      token.setType(KEYWORDS.getOrDefault(word.toUpperCase(Locale.ROOT), CqlSyntaxParser.WORD));
    }
    return token;
  }

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    for (int type = CqlSyntaxParser.ADD; type <= CqlSyntaxParser.VIEW; type++) {
      keywords.put(CqlSyntaxParser.VOCABULARY.getSymbolicName(type), type);
    }
    return keywords;
  }
}
