package dev.keywright.loader.live;

import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/**
 * Calls at a steady rate. A query has one flow, and another for its hottest key.
 *
 * @param bytes about how much memory one call may hold
 */
record Flow(CallStats stats, double rate, double bytes, Supplier<CompletionStage<?>> call) {}
