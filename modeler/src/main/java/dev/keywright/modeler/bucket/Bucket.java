package dev.keywright.modeler.bucket;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.schema.Column;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The function that gives a row's bucket from one of its own columns. Buckets are numbered. Rows
 * with neither time nor sequence are split by a hash, which is salt.
 */
public sealed interface Bucket {
  /** The column that the function reads. */
  Column source();

  /** The bucket of a row, from the serialized value of {@link #source}. */
  long index(ByteBuffer value);

  /** The serialized value of the bucket column. */
  ByteBuffer value(long index);

  /** The bucket column's type. */
  CqlType.Native type();

  /** The usual name of the bucket column. */
  String columnName();

  /** The bucket's extent for a reader: {@code month}, {@code 1000 values}. */
  String label();

  /** One sentence from which the function can be written in any language. */
  String specification();

  /** Inputs and outputs by which another implementation can be checked. */
  List<TestVector> testVectors();

  /** The stretch of time that holds the row's own time. */
  record ByTime(Column source, TimeFormat format, Width width) implements Bucket {

    @Override
    public long index(ByteBuffer value) {
      return width.index(format.millis(value));
    }

    @Override
    public ByteBuffer value(long index) {
      return width.value(index);
    }

    @Override
    public CqlType.Native type() {
      return width.type();
    }

    @Override
    public String columnName() {
      return width.columnName();
    }

    @Override
    public String label() {
      return width.label();
    }

    @Override
    public String specification() {
      return width.specification(format.describe(source.cql()));
    }

    @Override
    public List<TestVector> testVectors() {
      return width.testVectors();
    }
  }

  /** Runs of {@code length} consecutive values of a whole-number column, which keep their order. */
  record BySequence(Column source, long length) implements Bucket {

    @Override
    public long index(ByteBuffer value) {

      byte[] bytes = new byte[value.remaining()];
      value.get(value.position(), bytes);
      return Math.floorDiv(new BigInteger(bytes).longValue(), length);
    }

    @Override
    public ByteBuffer value(long index) {
      return ByteBuffer.allocate(Long.BYTES).putLong(0, index);
    }

    @Override
    public CqlType.Native type() {
      return CqlType.Native.BIGINT;
    }

    @Override
    public String columnName() {
      return "bucket";
    }

    @Override
    public String label() {
      return length + " values";
    }

    @Override
    public String specification() {
      return "floor(" + Identifiers.quote(source.name()) + " / " + length + ")";
    }

    @Override
    public List<TestVector> testVectors() {
      return LongStream.of(length - 1, length, -1)
          .mapToObj(n -> new TestVector(Long.toString(n), Long.toString(Math.floorDiv(n, length))))
          .toList();
    }
  }
}
