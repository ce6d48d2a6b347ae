package dev.keywright.loader.copy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Catalog;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import dev.keywright.loader.scan.Reading;
import dev.keywright.loader.scan.ScanOptions;
import dev.keywright.modeler.rekey.Backfill;
import dev.keywright.modeler.rekey.NewKey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Backfills a table that has a new key. It only reads the source, keeps each cell's write time and
 * TTL, and can be run again at any point, after a kill too.
 */
public final class TableCopy {
  private static final String NAME = "(\\w{1,48}|\"\\w{1,48}\")";
  private static final Pattern TARGET = Pattern.compile("(?:" + NAME + "\\.)?" + NAME);

  private final Connection connection;
  private final Keyspace from;
  private final TableName target;
  private final double rowsPerSecond;
  private final Path checkpoints;

  private TableCopy(
      Connection connection, Keyspace from, TableName target, double rate, Path checkpoints) {
    this.connection = connection;
    this.from = from;
    this.target = target;
    this.rowsPerSecond = rate;
    this.checkpoints = checkpoints;
  }

  /**
   * Checks what can be checked without reading a row.
   *
   * @param from a keyspace narrowed to the source table
   * @param typed {@code TABLE} or {@code KEYSPACE.TABLE}, as the user typed it
   * @param checkpoints the folder in which an unfinished copy keeps its place
   * @throws InputException if the table cannot be copied faithfully, or not to there
   */
  public static TableCopy plan(
      Connection connection, Keyspace from, String typed, double rowsPerSecond, Path checkpoints)
      throws InterruptedException {
    Matcher parts = TARGET.matcher(typed.strip());
    if (!parts.matches()) {
      throw new InputException(
          "'" + typed + "' is not a table's name: use up to 48 letters, digits and underscores.");
    }
    Keyspace to =
        connection.catalog().resolve(parts.group(1) == null ? from.name() : parts.group(1));
    String name =
        to.table(parts.group(2)).isPresent() ? parts.group(2) : Identifiers.unquote(parts.group(2));
    var target = new TableName(to.name(), name);
    Table source = from.tables().getFirst();
    if (target.equals(source.name()) || to.views().contains(name)) {
      throw new InputException(target.dotted() + " is the source or a view. Name a new table.");
    }
    Refusals.checkDatacenter(connection, from);
    Refusals.checkDatacenter(connection, to);
    Refusals.checkSource(connection, source);
    return new TableCopy(connection, from, target, rowsPerSecond, checkpoints);
  }

  /** The table to be filled. */
  public TableName target() {
    return target;
  }

  /**
   * Creates the target if it is missing, copies what an earlier run left, and compares both tables.
   * An interrupt gives an unverified result.
   *
   * @throws InputException before any write, if the target has another shape or holds other data
   */
  public Backfill run(NewKey key, ScanOptions options, Progress progress)
      throws IOException, InterruptedException {
    Table table = key.table(target);
    Keyspace to = createOrCheck(table);
    // One replica may lack a write, and a copy that missed it would still verify against it.
    ConsistencyLevel sourceLevel =
        Objects.requireNonNullElse(options.consistency(), ConsistencyLevel.LOCAL_QUORUM);
    var mapping = new Mapping(key, table);
    var source =
        new Side(
            connection,
            from.replication(),
            key.source(),
            new ScanOptions(sourceLevel, options.parallel()),
            mapping.sourceSelectors(),
            mapping::fromSource);
    var copy =
        new Side(
            connection,
            to.replication(),
            table,
            new ScanOptions(ConsistencyLevel.LOCAL_QUORUM, options.parallel()),
            mapping.targetSelectors(),
            mapping::fromTarget);
    var comparison = new Comparison(source, copy, progress);
    Checkpoint checkpoint = checkpoint(key);
    boolean resumed = checkpoint.exists();
    if (!resumed) {
      comparison.requireNoOtherData();
    }
    checkpoint.begin();
    var inserts = new Inserts(connection, table, mapping.fields());
    var job =
        new CopySink.Job(
            connection, source, mapping, inserts, new RateLimit(rowsPerSecond), checkpoint);
    Reading<CopySink> reading =
        source.read(
            checkpoint.remaining(),
            () -> new CopySink(job),
            "Copying to " + target.dotted(),
            progress);
    boolean whole = !reading.coverage().partial() && !reading.interrupted();
    return new Backfill(
        target,
        resumed,
        reading.sinks().stream().mapToLong(CopySink::rows).sum(),
        reading.sinks().stream().mapToLong(CopySink::undated).sum(),
        reading.coverage(),
        whole ? verify(comparison, checkpoint).orElse(null) : null);
  }

  /** Whatever the verdict, the next run starts afresh, and so mends rows that are missing. */
  private static Optional<Backfill.Verification> verify(
      Comparison comparison, Checkpoint checkpoint) throws IOException {
    try {
      Backfill.Verification verification = comparison.verify();
      checkpoint.delete();
      return Optional.of(verification);
    } catch (InterruptedException _) {
      return Optional.empty();
    }
  }

  /** A new table is checked too: it may have picked up another type of the same name. */
  private Keyspace createOrCheck(Table table) throws InterruptedException {
    if (connection.catalog().resolve(target.keyspace()).table(target.name()).isEmpty()) {
      for (String statement : Ddl.create(List.of(table))) {
        connection.changeSchema(statement);
      }
    }
    Keyspace to = connection.catalog().resolveTable(target.cql());
    Refusals.checkTarget(to.tables().getFirst(), table);
    return to;
  }

  /** A table that is dropped and created again has a new id, and so another checkpoint. */
  private Checkpoint checkpoint(NewKey key) {
    String identity =
        String.join(
            " ", connection.cluster().name(), id(key.source().name()), id(target), key.label());
    UUID name = UUID.nameUUIDFromBytes(identity.getBytes(StandardCharsets.UTF_8));
    return new Checkpoint(checkpoints.resolve("copy-" + name), connection.ring().partitioner());
  }

  private String id(TableName table) {
    return connection
        .catalog()
        .id(table)
        .orElseThrow(() -> Catalog.dropped(table.dotted()))
        .toString();
  }
}
