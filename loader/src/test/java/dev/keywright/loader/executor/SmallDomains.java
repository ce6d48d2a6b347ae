package dev.keywright.loader.executor;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Literals;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.bucket.TimeFormat;
import dev.keywright.modeler.design.Design;
import dev.keywright.modeler.layout.Origin;
import dev.keywright.modeler.workload.Entity;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;

/** Few values for each column of a generated workload, so that conditions match and rows tie. */
final class SmallDomains {
  static final int OWNERS = 4;
  static final int HIGHEST_SEQUENCE = 34;
  private static final int TIMES = 12;
  private static final List<String> TEXTS =
      List.of("a", "B", "é", "\uD83D\uDE00", "\uFF5E", "it's");

  private final SplittableRandom random;
  private final long now = System.currentTimeMillis();
  private final long step;
  private final boolean wholeDays;

  /** The times span a few of the design's finest buckets. */
  SmallDomains(Design design, SplittableRandom random) {
    this.random = random;
    Entity.RowTime time = design.workload().entity("item").time();
    wholeDays = time != null && time.format().equals(TimeFormat.DATE);
    step =
        design.tables().stream()
                .flatMap(table -> table.layout().bucket().map(Origin.Bucketed::bucket).stream())
                .filter(Bucket.ByTime.class::isInstance)
                .mapToLong(bucket -> ((Bucket.ByTime) bucket).width().mean().toMillis())
                .reduce(Duration.ofDays(60).toMillis(), Math::min)
            / 3;
  }

  Instant firstRow() {
    Instant first = Instant.ofEpochMilli(now - TIMES * step);
    return wholeDays ? first.truncatedTo(ChronoUnit.DAYS) : first;
  }

  ByteBuffer any(Column column) {
    return switch (column.name()) {
      case "at" -> time(column.type());
      case "seq" -> Literals.parse(column.type(), "" + random.nextInt(HIGHEST_SEQUENCE + 1));
      case "owner_id" -> numbered(column.type(), random.nextInt(OWNERS));
      default -> numbered(column.type(), random.nextInt(3));
    };
  }

  /** Negative numbers, and text whose order differs between UTF-8 and UTF-16, among others. */
  ByteBuffer numbered(CqlType type, int n) {
    return type == CqlType.Native.TIMEUUID
        ? TimeFormat.TIMEUUID.value(n % 3, new SplittableRandom(n).nextLong())
        : Literals.parse(type, literal(type, n));
  }

  private ByteBuffer time(CqlType type) {
    long millis = now - random.nextInt(TIMES) * step;
    long onABoundary = Math.max(now - TIMES * step, millis - millis % (3 * step));
    return TimeFormat.of(type)
        .orElseThrow()
        .value(1000 * (random.nextInt(4) == 0 ? onABoundary : millis), random.nextInt(2) * 0x80L);
  }

  private static String literal(CqlType type, int n) {
    return switch (type) {
      case CqlType.UserType _ -> "{city: 'c%d', zip: %d}".formatted(n, n);
      case CqlType.MapOf _ -> "{'k%d': %d}".formatted(n, n);
      case CqlType.SetOf set -> "{" + literal(set.element(), n) + "}";
      case CqlType.ListOf list ->
          "[" + literal(list.element(), n) + ", " + literal(list.element(), 0) + "]";
      case CqlType.Native.TEXT ->
          Literals.text(TEXTS.get((n + 2) % TEXTS.size()) + n / TEXTS.size());
      case CqlType.Native.UUID -> UUID.nameUUIDFromBytes(new byte[] {(byte) n}).toString();
      case CqlType.Native.BOOLEAN -> Boolean.toString(n % 2 == 0);
      case CqlType.Native.BLOB -> "0x" + "f0".repeat(n + 1);
      case CqlType.Native.DECIMAL -> (n - 1) + ".25";
      default -> Integer.toString(7 * (n - 1));
    };
  }
}
