package dev.keywright.modeler.reader;

import dev.keywright.core.failure.Spelling;
import dev.keywright.core.unit.Counts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** Parses a query's text, and explains what SQL it does not take and what to write instead. */
final class SqlSyntax extends BaseErrorListener {
  private static final int LONGEST = 20_000;
  private static final List<String> KEYWORDS =
      List.of(
          "SELECT", "UPDATE", "DELETE", "FROM", "WHERE", "JOIN", "ORDER", "LIMIT", "AND", "SET",
          "DESC", "BETWEEN");

  private SqlSyntax() {}

  /** The parse tree; throws IllegalArgumentException at the first fault. */
  static WorkloadSqlParser.StatementContext parse(String text) {
    if (text.length() > LONGEST) {
      throw new IllegalArgumentException("a query has at most " + Counts.of(LONGEST, "character"));
    }
    var parser =
        new WorkloadSqlParser(
            new CommonTokenStream(new WorkloadSqlLexer(CharStreams.fromString(text))));
    parser.removeErrorListeners();
    parser.addErrorListener(new SqlSyntax());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return parser.statement();
  }

  @Override
  public void syntaxError(
      Recognizer<?, ?> recognizer,
      Object symbol,
      int line,
      int column,
      String message,
      @Nullable RecognitionException cause) {
    var token = (Token) symbol;
    int index = token.getTokenIndex();
    String before =
        index == 0 ? "" : ((Parser) recognizer).getTokenStream().get(index - 1).getText();
    String problem =
        token.getType() == Token.EOF
            ? "the SQL ends too soon, after '" + before + "'."
            : "unexpected '%s'%s."
                .formatted(token.getText(), index == 0 ? "" : " after '" + before + "'");
    throw new IllegalArgumentException(problem + hint(token, before));
  }

  private static String hint(Token token, String before) {
    String word = token.getText();
    Optional<String> advice = advice(word).or(() -> advice(before));
    if (advice.isPresent()) {
      return " " + advice.get();
    } else if (word.equals("(")) {
      return " The only functions are count(*) and sum(column); pass other values as ?.";
    } else if (token.getType() != WorkloadSqlLexer.WORD && word.matches("\\p{Alpha}+")) {
      return " If it is a name, put it in double quotes.";
    }
    String suggestion = Spelling.suggestion(word, KEYWORDS);
    boolean keywordBefore = KEYWORDS.contains(before.toUpperCase(Locale.ROOT));
    if (suggestion.isEmpty() && before.isEmpty()) {
      return " A query starts with SELECT, UPDATE or DELETE.";
    }
    return suggestion.isEmpty() && !keywordBefore
        ? Spelling.suggestion(before, KEYWORDS)
        : suggestion;
  }

  private static Optional<String> advice(String word) {
    return Optional.ofNullable(
        switch (word.toLowerCase(Locale.ROOT)) {
          case "insert" -> "Inserts are implied by an entity's volume; leave them out.";
          case "or" -> "No key serves OR: use IN, or write one query for each side.";
          case "not", "!", "is" ->
              "No key serves a negation or a null test: name the values with IN.";
          case "like" -> "No key serves LIKE: use a range for a prefix, or a search engine.";
          case "contains" -> "Make each element a row of its own entity, and look it up with =.";
          case "group", "having" -> "For GROUP BY, write count(*) with = on each grouping column.";
          case "distinct" -> "For DISTINCT, make the distinct values an entity of their own.";
          case "offset" -> "Cassandra cannot skip rows; every read plan has a cursor for paging.";
          case "left", "right", "full", "outer", "cross", "natural", "using" ->
              "The only join is JOIN other ON column = other.id.";
          case "allow" -> "Leave out ALLOW FILTERING: the design makes a key for the query.";
          case "if" -> "Leave out IF: an UPDATE or DELETE touches only rows that exist.";
          case "null" -> "Use ? and bind null.";
          default -> null;
        });
  }
}
