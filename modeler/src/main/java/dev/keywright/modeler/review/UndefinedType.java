package dev.keywright.modeler.review;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.finding.Finding;
import dev.keywright.core.finding.Severity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A column whose type is neither built in nor defined: a misspelling, or a file left out. */
final class UndefinedType implements Suspicion {
  @Override
  public Optional<Finding> check(Subject subject) {
    List<String> names =
        subject.table().columns().stream()
            .flatMap(column -> undefined(column.type()))
            .distinct()
            .toList();
    if (names.isEmpty() || subject.base() != null) {
      return Optional.empty();
    }
    return Optional.of(
        subject.finding(
            "undefined-type",
            Severity.INFO,
            "It uses a type that is neither built in nor created in the input: %s."
                .formatted(String.join(", ", names)),
            "Correct the spelling, or add the file with the CREATE TYPE."));
  }

  private static Stream<String> undefined(CqlType type) {
    return type instanceof CqlType.UserType user && user.fields().isEmpty()
        ? Stream.of(user.name())
        : type.parts().stream().flatMap(UndefinedType::undefined);
  }
}
