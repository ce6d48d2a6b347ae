package dev.keywright.plugin.node;

import dev.keywright.plugin.size.SizeJobs;
import dev.keywright.plugin.size.Storage;
import dev.keywright.plugin.table.KeywrightKeyspace;
import dev.keywright.plugin.traffic.ClientRequests;
import dev.keywright.plugin.traffic.LocalState;
import dev.keywright.plugin.traffic.Windows;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.cql3.QueryEvents;
import org.apache.cassandra.db.DecoratedKey;
import org.apache.cassandra.db.partitions.PartitionUpdate;
import org.apache.cassandra.dht.Murmur3Partitioner;
import org.apache.cassandra.schema.TableId;
import org.apache.cassandra.service.StorageService;
import org.apache.cassandra.utils.FBUtilities;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The plugin's life inside a node, and the guard round everything that a request runs of it.
 *
 * <p>Cassandra loads the hook during its first write, while much of the node is still initialising.
 * So nothing happens until a thread of the plugin's own has seen the node start; the same thread
 * then keeps time.
 */
final class Plugin {
  private static final Logger LOG = LoggerFactory.getLogger(Plugin.class);
  private static final List<String> VERSIONS = List.of("4.1", "5.0", "6.0");
  private static final long START_POLL_MILLIS = 20;
  private static final long TICK_MILLIS = 1000;

  private final AtomicLong faults = new AtomicLong();
  private volatile @Nullable Windows windows;

  /** Starts in the background, unless this JVM is one of Cassandra's offline tools. */
  void start(Supplier<Storage> storage) {
    if (DatabaseDescriptor.isDaemonInitialized()) {
      daemon("keywright", () -> run(storage)).start();
    }
  }

  void countWrite(PartitionUpdate update) {
    Windows counting = windows;
    try {
      if (counting != null) {
        counting.countWrite(update);
      }
    } catch (Throwable fault) {
      contain(fault);
    }
  }

  void countRead(TableId table, DecoratedKey key) {
    Windows counting = windows;
    try {
      if (counting != null) {
        counting.countReplicaRead(table, key);
      }
    } catch (Throwable fault) {
      contain(fault);
    }
  }

  private void run(Supplier<Storage> storage) {
    try {
      Optional<String> obstacle = obstacle();
      obstacle.ifPresent(reason -> LOG.warn("The Keywright plugin is off: {}", reason));
      while (!StorageService.instance.isInitialized()) {
        Thread.sleep(START_POLL_MILLIS);
      }
      if (obstacle.isPresent()) {
        KeywrightKeyspace.registerOff(obstacle.get());
      } else {
        serve(storage.get());
      }
    } catch (Throwable fault) {
      LOG.warn("The Keywright plugin is off: it could not start", fault);
    }
  }

  private static Optional<String> obstacle() {
    String version = FBUtilities.getReleaseVersionString();
    if (VERSIONS.stream().noneMatch(version::startsWith)) {
      return Optional.of(
          "it supports Cassandra " + String.join(", ", VERSIONS) + ", and this is " + version);
    }
    if (!(DatabaseDescriptor.getPartitioner() instanceof Murmur3Partitioner)) {
      return Optional.of("it supports only Murmur3Partitioner");
    }
    return Optional.empty();
  }

  private void serve(Storage storage) throws InterruptedException {
    Windows counting = new Windows(LocalState::ring, LocalState::readCounts);
    SizeJobs jobs = new SizeJobs(storage, work -> daemon("keywright-sizing", work));
    KeywrightKeyspace.register(counting, jobs, faults::get);
    QueryEvents.instance.registerListener(new ClientRequests(counting, this::contain));
    windows = counting;
    LOG.info("The Keywright plugin is on: see keyspace keywright");
    while (true) {
      Thread.sleep(TICK_MILLIS);
      try {
        counting.tick();
        jobs.tick();
      } catch (Throwable fault) {
        contain(fault);
      }
    }
  }

  private void contain(Throwable fault) {
    Windows counting = windows;
    if (counting != null) {
      counting.countFault();
    }
    if (faults.getAndIncrement() == 0) {
      LOG.warn("Keywright failed to count; keywright.status counts any further faults", fault);
    }
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }
}
