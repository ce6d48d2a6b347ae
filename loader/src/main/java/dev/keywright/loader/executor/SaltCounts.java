package dev.keywright.loader.executor;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.keywright.modeler.layout.SaltDirectory;
import dev.keywright.modeler.salt.Salt;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How many salts each key has. An entry of a directory never changes, so it is cached. */
final class SaltCounts {
  private static final int ORDINARY_KEYS_CACHED = 50_000;

  private record Entry(String directory, List<ByteBuffer> key) {}

  private final PreparedDesign design;
  private final Sender sender;
  private final Map<Entry, Integer> hot = new ConcurrentHashMap<>();
  private final Map<Entry, Integer> ordinary = new ConcurrentHashMap<>();

  SaltCounts(PreparedDesign design, Sender sender) {
    this.design = design;
    this.sender = sender;
  }

  /** The salts of a row's key in a table: 1 where the table has no salt. */
  CompletionStage<Integer> of(Copy copy, @Nullable ByteBuffer[] row) {
    SaltDirectory directory = copy.directory();
    List<ByteBuffer> key = directory == null ? null : copy.directoryKey(row);
    return directory == null || key == null
        ? CompletableFuture.completedFuture(known(copy, row))
        : lookUp(directory, key);
  }

  /** As {@link #of}, without asking: right only if every hot key was recorded through this. */
  int known(Copy copy, @Nullable ByteBuffer[] row) {
    SaltDirectory directory = copy.directory();
    if (directory == null) {
      return copy.salt == null ? 1 : copy.salt.count();
    }
    List<ByteBuffer> key = copy.directoryKey(row);
    return key == null ? 1 : hot.getOrDefault(new Entry(name(directory), key), 1);
  }

  /** Records a key's count, unless it has one: changing it would hide the key's rows. */
  CompletionStage<Void> record(SaltDirectory directory, List<ByteBuffer> key, int count) {
    List<ByteBuffer> values = new ArrayList<>(key);
    values.add(Salt.value(count));
    var entry = new Entry(name(directory), key);
    ordinary.remove(entry);
    return lookUp(directory, key)
        .thenCompose(before ->
            before > 1
                ? Async.done()
                : sender
                    .send(name(directory), Sender.Access.WRITE, bind(directory.write(), values))
                    .thenRun(() -> hot.put(entry, count)));
  }

  private CompletionStage<Integer> lookUp(SaltDirectory directory, List<ByteBuffer> key) {
    var entry = new Entry(name(directory), key);
    Integer cached = hot.getOrDefault(entry, ordinary.get(entry));
    if (cached != null) {
      return CompletableFuture.completedFuture(cached);
    }
    return sender
        .send(name(directory), Sender.Access.READ, bind(directory.read(), key))
        .thenApply(result -> remember(entry, result.one()));
  }

  private int remember(Entry entry, @Nullable Row found) {
    int count = found == null ? 1 : Math.max(1, found.getInt(0));
    if (ordinary.size() >= ORDINARY_KEYS_CACHED) {
      ordinary.clear();
    }
    (count > 1 ? hot : ordinary).put(entry, count);
    return count;
  }

  private BoundStatement bind(String cql, List<ByteBuffer> values) {
    BoundStatementBuilder bound = design.prepared(cql).boundStatementBuilder().setIdempotence(true);
    for (int i = 0; i < values.size(); i++) {
      bound = bound.setBytesUnsafe(i, values.get(i));
    }
    return bound.build();
  }

  private static String name(SaltDirectory directory) {
    return directory.table().name().name();
  }
}
