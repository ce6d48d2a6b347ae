package dev.keywright.loader.executor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of a SELECT, up to its LIMIT.
 *
 * @param next null when no rows follow; the page after a full one may turn out empty
 */
public record Page(List<ResultRow> rows, @Nullable Cursor next) {}
