package dev.keywright.loader.jmx;

import dev.keywright.core.schema.TableName;
import java.io.IOException;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;

/** Counts that a node has kept since it started. */
public final class Meters {
  private Meters() {}

  /** The number of operations behind one of a table's timers, such as {@code WriteLatency}. */
  public static long ofTable(MBeanServerConnection server, TableName table, String timer)
      throws IOException, JMException {
    return count(
        server,
        "type=Table,keyspace=%s,scope=%s,name=%s".formatted(table.keyspace(), table.name(), timer));
  }

  /** The samples, of all tables, that did not fit into the samplers' shared queue. */
  public static long droppedSamples(MBeanServerConnection server) throws IOException, JMException {
    return count(server, "type=DroppedMessage,scope=_SAMPLE,name=Dropped");
  }

  private static long count(MBeanServerConnection server, String name)
      throws IOException, JMException {
    return (Long)
        server.getAttribute(new ObjectName("org.apache.cassandra.metrics:" + name), "Count");
  }
}
