package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.type.DataType;
import com.datastax.oss.driver.api.core.type.codec.registry.CodecRegistry;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Its values are named as the query names them: {@code body}, {@code
 * sensor.label} for a joined column, {@code count(*)}.
 */
public final class ResultRow {
  /** The names and types that the rows of one result share. */
  record Header(List<String> labels, List<DataType> types, CodecRegistry codecs) {}

  private final Header header;
  private final @Nullable ByteBuffer[] values;

  ResultRow(Header header, @Nullable ByteBuffer[] values) {
    this.header = header;
    this.values = values;
  }

  /** The names of the values, in the query's order. */
  public List<String> labels() {
    return header.labels();
  }

  /** A value as the driver maps it to Java. */
  public @Nullable Object get(String label) {
    return header
        .codecs()
        .codecFor(header.types().get(indexOf(label)))
        .decode(serialized(label), ProtocolVersion.V4);
  }

  /** A value as Cassandra sent it. */
  public @Nullable ByteBuffer serialized(String label) {
    ByteBuffer value = values[indexOf(label)];
    return value == null ? null : value.duplicate();
  }

  @Nullable ByteBuffer at(int index) {
    return values[index];
  }

  private int indexOf(String label) {
    int index = header.labels().indexOf(label);
    if (index < 0) {
      throw new IllegalArgumentException("the result has no " + label + ", only " + labels());
    }
    return index;
  }
}
