package dev.keywright.loader.live;

import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/**
 * Calls at a steady rate. A query has one flow, and another for its hottest key.
 *
 * @param heavy whether one call may read or rewrite so many rows that only a few fit in memory
 */
record Flow(CallStats stats, double rate, boolean heavy, Supplier<CompletionStage<?>> call) {}
