package dev.keywright.modeler.run;

import java.time.Duration;
import java.time.Instant;

/**
 * How much of a workload is generated. Equal scales give equal rows, whatever the tables.
 *
 * @param history the simulated time up to {@code end} over which rows were written
 * @param keys the most keys that an entity gets; its largest key is never made smaller
 */
public record Scale(Duration history, long keys, long seed, Instant end) {}
