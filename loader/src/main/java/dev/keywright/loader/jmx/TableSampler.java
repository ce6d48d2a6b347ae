package dev.keywright.loader.jmx;

import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/**
 * One of the samplers behind {@code nodetool toppartitions}: a Space-Saving sketch of one table's
 * reads or writes on one node.
 */
public record TableSampler(TableName table, Operation operation) {
  /** Thirty-two times nodetool's. Only nodetool limits it; the node does not. */
  public static final int CAPACITY = 8192;

  /** What is sampled, by Cassandra's name for it. */
  public enum Operation {
    WRITES,
    READS
  }

  /**
   * A key as the node prints it. It had at most {@code count} samples, and at least that less
   * {@code error}.
   */
  public record Sample(String key, long count, long error) {}

  /** Starts sampling, which the node gives up by itself after {@code limit}. */
  public TableSampler begin(MBeanServerConnection server, Duration limit)
      throws IOException, JMException {
    server.invoke(
        bean(),
        "beginLocalSampling",
        new Object[] {
          operation.name(), CAPACITY, (int) Math.min(Integer.MAX_VALUE, limit.toMillis())
        },
        new String[] {String.class.getName(), "int", "int"});
    return this;
  }

  /**
   * Stops sampling and returns the {@code top} keys. The counts of all {@link #CAPACITY} add up to
   * the number of samples.
   */
  public List<Sample> finish(MBeanServerConnection server, int top)
      throws IOException, JMException {
    Object samples =
        server.invoke(
            bean(),
            "finishLocalSampling",
            new Object[] {operation.name(), top},
            new String[] {String.class.getName(), "int"});
    return ((List<?>) samples)
        .stream()
            .map(CompositeData.class::cast)
            .map(sample ->
                new Sample(
                    (String) sample.get("value"),
                    (Long) sample.get("count"),
                    (Long) sample.get("error")))
            .toList();
  }

  private ObjectName bean() throws JMException {
    return new ObjectName(
        "org.apache.cassandra.db:type=Tables,keyspace=%s,table=%s"
            .formatted(table.keyspace(), table.name()));
  }
}
