package dev.keywright.modeler.reader;

import dev.keywright.core.failure.Spelling;
import dev.keywright.core.unit.Counts;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** Parses a query's text, and explains what SQL it does not take and what to write instead. */
final class SqlSyntax extends BaseErrorListener {
  private static final int LONGEST = 20_000;
  private static final List<String> KEYWORDS =
      List.of(
          "SELECT", "UPDATE", "DELETE", "FROM", "WHERE", "JOIN", "ORDER", "LIMIT", "AND", "SET",
          "DESC", "BETWEEN");

  private static final String NO_NEGATION =
      "No key serves a negation or a null test: name the values with = or IN.";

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
    TokenStream tokens = ((Parser) recognizer).getTokenStream();
    int index = token.getTokenIndex();
    String before = textAt(tokens, index - 1);
    String problem =
        token.getType() == Token.EOF
            ? "the SQL ends too soon, after '" + before + "'."
            : "unexpected '%s'%s."
                .formatted(token.getText(), index == 0 ? "" : " after '" + before + "'");
    String hint =
        advice(token.getText())
            .or(() -> advice(before))
            .or(() -> byPlace(tokens, token))
            .map(advice -> " " + advice)
            .orElseGet(() -> spelling(token, before));
    throw new IllegalArgumentException(problem + hint);
  }

  /** Advice for SQL that shows in what surrounds the token, and not in any one word. */
  private static Optional<String> byPlace(TokenStream tokens, Token token) {
    String word = token.getText();
    String before = textAt(tokens, token.getTokenIndex() - 1);
    String earlier = textAt(tokens, token.getTokenIndex() - 2);
    String advice = null;
    if (token.getType() == Token.EOF) {
      boolean change =
          Set.of(WorkloadSqlLexer.UPDATE, WorkloadSqlLexer.DELETE)
              .contains(tokens.get(0).getType());
      boolean where =
          IntStream.range(0, tokens.size())
              .anyMatch(i -> tokens.get(i).getType() == WorkloadSqlLexer.WHERE);
      advice = change && !where ? "An UPDATE or DELETE needs a WHERE." : null;
    } else if (before.equals("<") && word.equals(">")) {
      advice = NO_NEGATION;
    } else if (before.equals("=") && word.equalsIgnoreCase(earlier)) {
      advice =
          "SET has no arithmetic: pass the new value as ?, or make each amount a row of an entity and sum() it.";
    } else if (before.matches("[<>]?=|[<>]")) {
      advice = "A value is ? or a literal such as 7 or 'text'; pass a computed one as ?.";
    } else if (before.equals("(") && token.getType() == WorkloadSqlLexer.SELECT) {
      advice = "There are no subqueries: run that one first, and pass its answer as ?.";
    } else if (earlier.equals("(") && word.equals(",")) {
      advice =
          "Compare one column at a time. For paging, leave it out: every read plan has a cursor.";
    } else if (word.equals("(")) {
      advice = "The only functions are count(*) and sum(column), and brackets do not nest.";
    }
    return Optional.ofNullable(advice);
  }

  private static String spelling(Token token, String before) {
    String word = token.getText();
    if (token.getType() != WorkloadSqlLexer.WORD && word.matches("\\p{Alpha}+")) {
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

  private static String textAt(TokenStream tokens, int index) {
    return index < 0 ? "" : tokens.get(index).getText();
  }

  private static Optional<String> advice(String word) {
    return Optional.ofNullable(
        switch (word.toLowerCase(Locale.ROOT)) {
          case "insert" -> "Inserts are implied by an entity's volume; leave them out.";
          case "or" -> "No key serves OR: use IN, or write one query for each side.";
          case "not", "!", "is" -> NO_NEGATION;
          case "like" -> "No key serves LIKE: use a range for a prefix, or a search engine.";
          case "contains" -> "Make each element a row of its own entity, and look it up with =.";
          case "group", "having" -> "For GROUP BY, write count(*) with = on each grouping column.";
          case "distinct" -> "For DISTINCT, make the distinct values an entity of their own.";
          case "offset" -> "Cassandra cannot skip rows; every read plan has a cursor for paging.";
          case "top", "fetch" -> "Write LIMIT, at the end.";
          case "min", "max" -> "For the lowest or highest, write ORDER BY with LIMIT 1.";
          case "avg" -> "For a mean, select sum(column) and count(*).";
          case "`" -> "Quote a name with double quotes.";
          case "left", "right", "full", "outer", "cross", "natural" ->
              "The only join is JOIN other ON column = other.id. If that row may be missing, read it with a second query.";
          case "allow" -> "Leave out ALLOW FILTERING: the design makes a key for the query.";
          case "if" -> "Leave out IF: an UPDATE or DELETE touches only rows that exist.";
          case "null" -> "Use ? and bind null.";
          default -> null;
        });
  }
}
