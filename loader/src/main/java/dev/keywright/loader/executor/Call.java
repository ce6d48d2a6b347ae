package dev.keywright.loader.executor;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.loader.value.Composites;
import dev.keywright.modeler.workload.Operand;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a call, serialized.
 *
 * @param parameters for each marker its value, the values of {@code IN ?}, or none for null
 */
record Call(
    List<List<ByteBuffer>> parameters,
    @Nullable Instant since,
    @Nullable Long highest,
    @Nullable List<ByteBuffer> cursor) {

  /** A call with no arguments, as an insert is. */
  static final Call NONE = new Call(List.of(), null, null, null);

  /** A call that a plan makes on behalf of this one, with other arguments. */
  Call with(List<ByteBuffer> values) {
    return new Call(values.stream().map(List::of).toList(), since, highest, null);
  }

  /** The values that an operand stands for. */
  List<ByteBuffer> values(Operand operand) {
    return switch (operand) {
      case Operand.Literal(CqlType type, String cql) ->
          cql.equalsIgnoreCase("null") ? List.of() : List.of(Literals.parse(type, cql));
      case Operand.Parameter(int index) -> parameters.get(index);
      case Operand.ParameterList(int index) -> parameters.get(index);
    };
  }

  /** What binds a marker for this operand. */
  @Nullable ByteBuffer value(Operand operand) {
    List<ByteBuffer> values = values(operand);
    if (operand instanceof Operand.ParameterList) {
      return Composites.pack(new CqlType.ListOf(CqlType.Native.BLOB, true), values);
    }
    return values.isEmpty() ? null : values.getFirst();
  }
}
