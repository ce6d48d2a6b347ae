package dev.keywright.reports.output;

import dev.keywright.core.finding.Finding;
import dev.keywright.reports.document.Document;
import dev.keywright.reports.json.JsonObject;
import java.util.List;
import java.util.Optional;

/** A command's result. Only the form that is asked for is built. */
public interface Report {
  /** The result for a reader: text, Markdown and HTML are drawn from it. */
  Document document();

  /**
   * The result's own JSON fields. {@code formatVersion}, {@code partial} and {@code findings} are
   * added.
   */
  JsonObject json();

  /** The findings, which decide the exit code. */
  List<Finding> findings();

  /** This result with every partition key's value hidden; itself, if it can hold none. */
  Report redacted(Redaction redaction);

  /** Statements that can be run as they are, where the result has a schema. */
  default Optional<String> cql() {
    return Optional.empty();
  }

  /** Whether some of what was asked for could not be done. */
  default boolean partial() {
    return false;
  }
}
