package dev.keywright.modeler.workload;

import dev.keywright.core.cql.CqlType;

/** A value in a statement. Markers are numbered from 0, from left to right. */
public sealed interface Operand {
  /** A {@code ?}: the caller's argument at this index. */
  record Parameter(int index) implements Operand {}

  /** The marker of {@code IN ?}: the caller's argument at this index is a list of values. */
  record ParameterList(int index) implements Operand {}

  /** A constant, as a CQL literal of its column's type. */
  record Literal(CqlType type, String cql) implements Operand {}
}
