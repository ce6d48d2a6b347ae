package dev.keywright.core.parser;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The tokens of one statement; there is at least one. */
record Statement(List<Token> tokens) {
  static final int MAX_TOKENS = 100_000;

  /** First words of CQL and cqlsh statements that leave the tables as they are. */
  private static final Set<String> OTHER_VERBS =
      words(
          """
          apply begin capture clear comment commit connected consistency copy delete desc describe \
          exit expand grant help insert list login paging quit rebuild reload restrict revoke \
          security select serial show source tracing truncate unrestrict update\
          """);

  /** What CREATE, ALTER and DROP may name besides the parts of a schema. */
  private static final Set<String> OTHER_OBJECTS =
      words("aggregate function identity or role search service service_level trigger user");

  /** Text that must be a single statement. */
  static Statement of(String text) {
    var statements = new Statements(text);
    if (!statements.hasNext()) {
      throw new Refusal("it is empty");
    }
    Statement only = statements.next();
    if (statements.hasNext()) {
      throw new Refusal("did not expect " + describe(statements.next().first()));
    }
    return only;
  }

  Token first() {
    return tokens.getFirst();
  }

  /** Whether this is known to have no bearing on the tables. */
  boolean passedOver() {
    boolean other =
        switch (first().getType()) {
          case CqlSyntaxParser.CREATE, CqlSyntaxParser.ALTER, CqlSyntaxParser.DROP ->
              OTHER_OBJECTS.contains(word(1));
          case CqlSyntaxParser.USE -> word(1).equals("help") && word(2).equals("for");
          default -> OTHER_VERBS.contains(word(0));
        };
    return other && tokens.stream().noneMatch(Statement::isStrayQuote);
  }

  /** The syntax tree of the statement by one rule of the grammar. */
  <T> T parse(Function<CqlSyntaxParser, T> rule) {
    checkSize();
    var parser = new CqlSyntaxParser(new CommonTokenStream(new ListTokenSource(tokens)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    try {
      return rule.apply(parser);
    } catch (ParseCancellationException stopped) {
      throw new Refusal(
          stopped.getCause() instanceof RecognitionException mismatch
              ? explain(mismatch)
              : "it is not CQL");
    }
  }

  private void checkSize() {
    if (tokens.size() > MAX_TOKENS) {
      throw new Refusal("it is longer than 100,000 words and signs");
    }
    int depth = 0;
    for (Token token : tokens) {
      switch (token.getText()) {
        case "(", "<", "{" -> depth++;
        case ")", ">", "}" -> depth = Math.max(0, depth - 1);
        default -> {}
      }
      if (depth > CqlParser.MAX_DEPTH) {
        throw new Refusal("its brackets nest more than " + CqlParser.MAX_DEPTH + " deep");
      }
    }
  }

  private String explain(RecognitionException mismatch) {
    Token found = mismatch.getOffendingToken();
    if (found.getType() == CqlSyntaxParser.OPEN_COMMENT) {
      return "this comment is never closed";
    }
    int at = Math.min(tokens.size(), tokens.contains(found) ? tokens.indexOf(found) : MAX_TOKENS);
    if (at > 0 && isRunOnQuote(tokens.get(at - 1))) {
      return "the quote that opens on line " + tokens.get(at - 1).getLine() + " is not closed";
    }
    String where = found.getLine() > first().getLine() ? " on line " + found.getLine() : "";
    if (isStrayQuote(found)) {
      return "a quote" + where + " is not closed";
    }
    String after = at > 0 ? " after " + describe(tokens.get(at - 1)) : "";
    IntervalSet expected = mismatch.getExpectedTokens();
    if (found.getType() == Token.EOF) {
      return "it ends too soon" + after;
    }
    return "did not expect "
        + describe(found)
        + after
        + where
        + (mismatch instanceof InputMismatchException ? hint(expected, found) : "");
  }

  private static String hint(IntervalSet expected, Token found) {
    if (expected.contains(CqlSyntaxParser.WORD)) {
      boolean reserved =
          found.getType() >= CqlSyntaxParser.ADD && found.getType() <= CqlSyntaxParser.WITH;
      return reserved ? "; a reserved word needs double quotes to be a name" : "; expected a name";
    }
    return expected.size() > 4 || expected.contains(Token.EOF)
        ? ""
        : expected.toList().stream()
            .map(CqlSyntaxParser.VOCABULARY::getDisplayName)
            .collect(Collectors.joining(" or ", "; expected ", ""));
  }

  private static boolean isStrayQuote(Token token) {
    return token.getType() == CqlSyntaxParser.OTHER && "'\"".contains(token.getText());
  }

  private static boolean isRunOnQuote(Token token) {
    return token.getText().contains("\n");
  }

  private static String describe(Token token) {
    String text = token.getText().lines().findFirst().orElse("");
    return "'" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
  }

  private String word(int index) {
    return index < tokens.size() ? tokens.get(index).getText().toLowerCase(Locale.ROOT) : "";
  }

  private static Set<String> words(String spaced) {
    return Set.of(spaced.split(" "));
  }
}
