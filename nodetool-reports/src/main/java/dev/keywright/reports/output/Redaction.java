package dev.keywright.reports.output;

import dev.keywright.core.finding.Finding;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.measurement.Measurement;
import dev.keywright.core.ring.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hides partition key values for one report.
 *
 * <p>Each value becomes {@code <hidden-1>}, {@code <hidden-2>} and so on in order of appearance, so
 * a reader can follow a key through the report and learns nothing of it. An alias is no CQL
 * literal, so nothing can take it for a key and work out a wrong token. A key's token is dropped,
 * since guesses can be hashed until one matches.
 *
 * <p>Keys belong in fields of their own, not in sentences. As a second line of defence, the quoted
 * or long values and the tokens met so far are replaced in sentences too: so hide a measurement
 * before its findings. A short bare number cannot be told from a count, and is left.
 */
public final class Redaction {
  private static final String ALIAS = "<hidden-";
  private static final int SHORTEST_BARE_SECRET = 7;

  /** A string literal, or a run of the characters that numbers, UUIDs and blobs are made of. */
  private static final Pattern VALUE =
      Pattern.compile("(?<!\\w)(?:'[^']*+')++|-?\\w++(?:[-.]\\w++)*+");

  private static final Pattern RANGE = Pattern.compile("\\(\\p{XDigit}*+, \\p{XDigit}*+]");

  private boolean ordered;
  private final Map<String, String> aliases = new HashMap<>();
  private final Map<String, String> secrets = new HashMap<>();

  /** Whether a key's values have been hidden. */
  public static boolean hides(PartitionKey key) {
    return key.literals().stream().anyMatch(literal -> literal.startsWith(ALIAS));
  }

  /** The key with an alias for each value. */
  public PartitionKey key(PartitionKey key) {
    return new PartitionKey(key.literals().stream().map(this::alias).toList());
  }

  /** The measurement with no key, and no token that gives one away. */
  public Measurement measurement(Measurement measurement) {
    return new RedactedMeasurement(this, measurement).hidden();
  }

  /** The findings with their keys hidden. */
  public List<Finding> findings(List<Finding> findings) {
    List<Finding> keyed =
        findings.stream()
            .map(finding -> finding.key() == null ? finding : finding.withKey(key(finding.key())))
            .toList();
    return keyed.stream().map(this::sentencesOf).toList();
  }

  /** A sentence without the values and tokens that have been hidden so far. */
  public String sentence(String text) {
    return VALUE
        .matcher(ordered ? RANGE.matcher(text).replaceAll("<hidden>") : text)
        .replaceAll(
            value -> Matcher.quoteReplacement(secrets.getOrDefault(value.group(), value.group())));
  }

  void hide(@Nullable Token token) {
    ordered |= token instanceof Token.Ordered;
    if (token != null && token.text().length() >= SHORTEST_BARE_SECRET) {
      secrets.put(token.text(), "<hidden>");
      secrets.put(token.cql(), "<hidden>");
    }
  }

  private Finding sentencesOf(Finding finding) {
    return new Finding(
        finding.rule(),
        finding.aspect(),
        finding.severity(),
        finding.table(),
        finding.key(),
        sentence(finding.message()),
        finding.evidence().stream().map(this::sentence).toList(),
        sentence(finding.fix()),
        finding.accepted() == null ? null : sentence(finding.accepted()));
  }

  private String alias(String literal) {
    String next = ALIAS + (aliases.size() + 1) + ">";
    String alias = aliases.computeIfAbsent(literal, _ -> next);
    if (literal.startsWith("'") || literal.length() >= SHORTEST_BARE_SECRET) {
      secrets.put(literal, alias);
    }
    return alias;
  }
}
