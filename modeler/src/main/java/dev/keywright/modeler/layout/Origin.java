package dev.keywright.modeler.layout;

import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table's column gets its value from an entity's row. */
public sealed interface Origin {
  /** The fields that the value is computed from. */
  List<Field> fields();

  /** A copy of a field. */
  record Copied(Field field) implements Origin {
    @Override
    public List<Field> fields() {
      return List.of(field);
    }
  }

  /** The bucket of the row's own time or sequence number. */
  record Bucketed(Bucket bucket) implements Origin {
    @Override
    public List<Field> fields() {
      return List.of(Field.own(bucket.source().name()));
    }
  }

  /**
   * A number below the key's salt count: the hash of {@code fields}, or for a counter, which has no
   * fields, a random one for each write.
   *
   * @param count of the largest key; of every key if there is no directory
   * @param directory set when only hot keys are salted
   */
  record Salted(List<Field> fields, int count, @Nullable SaltDirectory directory)
      implements Origin {
    /** Whether each write picks its salt at random. */
    public boolean random() {
      return fields.isEmpty();
    }

    /**
     * Whether a read that knows these fields can compute the salt, and so need not ask them all.
     */
    public boolean followsFrom(List<Field> known) {
      return !random() && known.containsAll(fields);
    }

    /** The salts of a key that is this share, from 0 to 1, of the largest key's size and heat. */
    public int countFor(double shareOfLargest) {
      return directory == null
          ? count
          : (int) Math.max(1, Math.min(count, Math.ceil(count * shareOfLargest)));
    }
  }

  /** The same text in every row, where a query has no equality to partition by. */
  record Constant(String text) implements Origin {
    @Override
    public List<Field> fields() {
      return List.of();
    }
  }

  /** What the row adds to a counter, as a bigint: 1 for a count, else the field, null as 0. */
  record Counted(Sql.Aggregate aggregate) implements Origin {
    @Override
    public List<Field> fields() {
      return aggregate.of() == null ? List.of() : List.of(aggregate.of());
    }
  }
}
