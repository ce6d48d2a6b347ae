package dev.keywright.plugin.size;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.apache.cassandra.exceptions.InvalidRequestException;

/** Runs sizing jobs in turn on two threads, and keeps a few so that they can be asked for again. */
public final class SizeJobs {
  static final int THREADS = 2;

  private static final int MOST_JOBS = 16;

  // Long enough for the pages of one query to agree.
  private static final Duration KEPT_AFTER_DELIVERY = Duration.ofSeconds(5);

  private final Storage storage;
  private final Executor executor;
  private final Map<Object, SizeJob> jobs = new HashMap<>();

  public SizeJobs(Storage storage, ThreadFactory threads) {
    this.storage = storage;
    this.executor = Executors.newFixedThreadPool(THREADS, threads);
  }

  /** The job that is known by {@code id}; if there is none, starts {@code wanted} under it. */
  public synchronized SizeJob findOrStart(Object id, Supplier<SizeJob> wanted) {
    SizeJob known = jobs.get(id);
    if (known != null) {
      return known;
    }
    if (jobs.size() == MOST_JOBS
        && !jobs.values().removeIf(j -> j.deliveredAtLeast(Duration.ZERO))) {
      throw new InvalidRequestException(MOST_JOBS + " tables are being sized; try again later");
    }
    SizeJob job = wanted.get();
    jobs.put(id, job);
    for (int i = 0; i < THREADS; i++) {
      executor.execute(() -> job.work(storage));
    }
    return job;
  }

  /** Forgets the jobs that nobody will ask for again. */
  public synchronized void tick() {
    jobs.values().removeIf(job -> job.abandoned() || job.deliveredAtLeast(KEPT_AFTER_DELIVERY));
  }
}
