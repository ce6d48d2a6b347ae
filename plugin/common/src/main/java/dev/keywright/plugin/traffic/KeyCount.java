package dev.keywright.plugin.traffic;

import java.nio.ByteBuffer;
import org.apache.cassandra.schema.TableId;

/**
 * The requests for one partition: a single request on its way into a {@link KeySketch}, or the sum
 * that the sketch keeps. Two are equal when they have the same table and token.
 */
public final class KeyCount {
  private final TableId table;
  private final long token;
  private final ByteBuffer key;

  private long events;
  private long missed;
  private long writes;
  private long writtenBytes;
  private long reads;
  private long replicaReads;
  private long timedRequests;
  private long totalMillis;
  private long maxMillis;
  private long timeouts;

  /** One event, to be described by the methods below. The key is borrowed, not copied. */
  KeyCount(TableId table, long token, ByteBuffer key) {
    this.table = table;
    this.token = token;
    this.key = key;
    this.events = 1;
  }

  KeyCount write(long bytes) {
    writes = 1;
    writtenBytes = bytes;
    return this;
  }

  KeyCount read() {
    reads = 1;
    return this;
  }

  KeyCount replicaRead() {
    replicaReads = 1;
    return this;
  }

  /** A request that took {@code millis} and was sampled from among {@code weight}. */
  KeyCount took(long millis, int weight) {
    timedRequests = weight;
    totalMillis = millis * weight;
    maxMillis = millis;
    return this;
  }

  KeyCount timedOut() {
    timeouts = 1;
    return this;
  }

  /** A copy that owns its key, and may have missed {@code moreMissed} more events. */
  KeyCount copy(long moreMissed) {
    ByteBuffer ownKey = ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip();
    KeyCount copy = new KeyCount(table, token, ownKey);
    copy.events = 0;
    copy.missed = missed + moreMissed;
    copy.add(this);
    return copy;
  }

  void add(KeyCount other) {
    events += other.events;
    writes += other.writes;
    writtenBytes += other.writtenBytes;
    reads += other.reads;
    replicaReads += other.replicaReads;
    timedRequests += other.timedRequests;
    totalMillis += other.totalMillis;
    maxMillis = Math.max(maxMillis, other.maxMillis);
    timeouts += other.timeouts;
  }

  /** The most events that the partition can have had. */
  long eventsAtMost() {
    return events + missed;
  }

  int keyLength() {
    return key.remaining();
  }

  TableId table() {
    return table;
  }

  public long token() {
    return token;
  }

  public ByteBuffer key() {
    return key.duplicate();
  }

  /** The most by which any of the counts can be too low. None is ever too high. */
  public long error() {
    return missed;
  }

  /** Updates that this node applied as a replica. */
  public long writes() {
    return writes;
  }

  public long writtenBytes() {
    return writtenBytes;
  }

  /** Client reads that this node coordinated, whether or not they found anything. */
  public long reads() {
    return reads;
  }

  /** Reads that this node answered from stored data as a replica. */
  public long replicaReads() {
    return replicaReads;
  }

  /** The number of coordinated requests that {@link #totalMillis} stands for. */
  public long timedRequests() {
    return timedRequests;
  }

  public long totalMillis() {
    return totalMillis;
  }

  public long maxMillis() {
    return maxMillis;
  }

  public long timeouts() {
    return timeouts;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof KeyCount
        && token == ((KeyCount) other).token
        && table.equals(((KeyCount) other).table);
  }

  @Override
  public int hashCode() {
    return (int) (token >>> 16) ^ table.hashCode();
  }
}
