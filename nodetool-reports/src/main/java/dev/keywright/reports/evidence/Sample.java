package dev.keywright.reports.evidence;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One line of toppartitions or profileload.
 *
 * @param duration how long the sampler ran, which only a pasted command tells
 */
public record Sample(
    PrintedKey key, boolean writes, long count, long error, @Nullable Duration duration) {}
