package dev.keywright.loader.load;

import dev.keywright.core.failure.ClusterException;
import dev.keywright.loader.executor.Batcher;
import dev.keywright.loader.executor.PlanExecutor;
import dev.keywright.loader.generate.Dataset;
import dev.keywright.loader.generate.EntityRows;
import dev.keywright.loader.generate.Spot;
import dev.keywright.loader.generate.Tiles;
import dev.keywright.loader.live.LiveTraffic;
import dev.keywright.modeler.run.HistoryResult;
import java.time.Duration;

/** Writes a dataset's history as fast as the cluster takes it. */
record HistoryWriter(Dataset dataset, PlanExecutor executor, Pipeline pipeline) {
  /** An interrupt ends it early and stays set. */
  HistoryResult write(long planned) {
    long start = System.nanoTime();
    String stopped = null;
    boolean interrupted = false;
    try {
      for (EntityRows entity : dataset.history()) {
        write(entity);
      }
      pipeline.drain();
    } catch (ClusterException e) {
      stopped = e.getMessage();
    } catch (InterruptedException _) {
      stopped = LiveTraffic.INTERRUPTED;
      interrupted = true;
    }
    try {
      pipeline.close();
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
    return new HistoryResult(
        planned, pipeline.written.sum(), pipeline.retries.sum(), elapsed, stopped);
  }

  private void write(EntityRows entity) throws InterruptedException {
    Batcher batcher = executor.batcher(entity.entity().name(), pipeline::send);
    Tiles.walk(
        entity,
        new Tiles.Visitor() {
          @Override
          public void row(Spot spot) throws InterruptedException {
            batcher.add(entity.row(spot), spot.micros());
          }

          @Override
          public void endOfTile() throws InterruptedException {
            batcher.flush();
          }
        });
  }
}
