package dev.keywright.loader.executor;

import dev.keywright.core.schema.Order;
import dev.keywright.loader.value.Numbers;
import dev.keywright.modeler.bucket.Bucket;
import dev.keywright.modeler.plan.Route;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Operand;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The buckets that a call must visit, both ends included. A position is a time in milliseconds, or
 * a number of a sequence.
 */
record BucketWalk(Order direction, long lowest, long highest) {
  /** The one step of a route that enumerates no buckets. */
  static final BucketWalk NONE = new BucketWalk(Order.ASC, 0, 0);

  static BucketWalk of(Route.Walk walk, Bucket bucket, Entity entity, Call call) {
    return new BucketWalk(
        walk.direction(),
        index(bucket, lowerEnd(walk, bucket, entity, call)),
        index(bucket, upperEnd(walk, bucket, call)));
  }

  /** The rest of this walk, from a bucket on. */
  BucketWalk from(long index) {
    return direction == Order.ASC
        ? new BucketWalk(direction, Math.max(lowest, index), highest)
        : new BucketWalk(direction, lowest, Math.min(highest, index));
  }

  PrimitiveIterator.OfLong indexes() {
    return LongStream.rangeClosed(lowest, highest)
        .map(index -> direction == Order.ASC ? index : highest - (index - lowest))
        .iterator();
  }

  private static long lowerEnd(Route.Walk walk, Bucket bucket, Entity entity, Call call) {
    long end = walk.floor() == Route.Floor.ZERO ? 0 : Long.MIN_VALUE;
    Duration retention = entity.retention();
    if (walk.floor() == Route.Floor.RETENTION && retention != null) {
      // A TTL is in whole seconds, so a row may outlive its retention by one.
      end = System.currentTimeMillis() - retention.plusSeconds(1).toMillis();
    }
    if (call.since() != null && bucket instanceof Bucket.ByTime) {
      end = Math.max(end, call.since().toEpochMilli());
    }
    Long from = position(bucket, walk.from(), call);
    if (from == null && end == Long.MIN_VALUE) {
      throw new IllegalArgumentException(
          "nothing ends this walk over buckets: give Arguments.since the time of the key's first"
              + " row");
    }
    return from == null ? end : Math.max(end, from);
  }

  private static long upperEnd(Route.Walk walk, Bucket bucket, Call call) {
    Long to = position(bucket, walk.to(), call);
    Long highest = bucket instanceof Bucket.ByTime ? null : call.highest();
    if (to != null) {
      long end = walk.toExcluded() ? to - 1 : to;
      return highest == null ? end : Math.min(end, highest);
    } else if (bucket instanceof Bucket.ByTime) {
      return System.currentTimeMillis();
    } else if (highest == null) {
      throw new IllegalArgumentException(
          "nothing ends this walk over buckets: give Arguments.upTo the key's highest number");
    }
    return highest;
  }

  private static @Nullable Long position(Bucket bucket, @Nullable Operand operand, Call call) {
    ByteBuffer value = operand == null ? null : call.value(operand);
    if (value == null) {
      return null;
    }
    return switch (bucket) {
      case Bucket.ByTime byTime -> byTime.format().millis(value);
      case Bucket.BySequence _ -> Numbers.whole(value).longValue();
    };
  }

  private static long index(Bucket bucket, long position) {
    return switch (bucket) {
      case Bucket.ByTime byTime -> byTime.width().index(position);
      case Bucket.BySequence bySequence -> Math.floorDiv(position, bySequence.length());
    };
  }
}
