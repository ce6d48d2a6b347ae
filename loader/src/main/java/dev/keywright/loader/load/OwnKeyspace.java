package dev.keywright.loader.load;

import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import dev.keywright.loader.connection.Catalog;
import dev.keywright.loader.connection.Connection;
import dev.keywright.loader.connection.Keyspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Creates empty tables in a keyspace that is Keywright's own: a new one, or one that bears its
 * {@link Mark}. There it drops the tables and types of the load before, and nothing else. Whatever
 * it would refuse, it refuses before its first change.
 */
final class OwnKeyspace {
  private static final String ELSEWHERE = " Load into a new keyspace with --keyspace NAME.";

  private final Connection connection;
  private final String name;
  private final Replication replication;
  private final List<Table> tables = new ArrayList<>();
  private final List<UUID> ids = new ArrayList<>();

  OwnKeyspace(Connection connection, String name, int replicas, List<Table> wanted) {
    this.connection = connection;
    this.name = name;
    replication =
        new Replication(
            Map.of(
                "class",
                "NetworkTopologyStrategy",
                connection.datacenter(),
                Integer.toString(replicas)));
    for (Table table : wanted) {
      UUID id = UUID.randomUUID();
      tables.add(withId(table, id));
      ids.add(id);
    }
  }

  /** The keyspace as an earlier load left it. */
  private record Earlier(Keyspace keyspace, Mark mark, Inventory held, TypeChanges types) {}

  /**
   * Leaves the tables empty, and returns the keyspace as the cluster then describes it.
   *
   * @param announce runs once nothing stands in the way, before the first change
   */
  Keyspace create(Runnable announce, Progress progress) throws InterruptedException {
    Optional<Earlier> earlier = inspect();
    announce.run();
    if (earlier.isPresent()) {
      clear(earlier.get(), progress);
    } else {
      createMarked();
    }
    for (String statement : Ddl.create(tables)) {
      connection.changeSchema(statement);
    }
    return connection
        .catalog()
        .keyspace(name)
        .orElseThrow(() -> Catalog.dropped("Keyspace " + name));
  }

  private Optional<Earlier> inspect() throws InterruptedException {
    if (new TableName(name, "").isSystem()) {
      throw new InputException(
          "Keyspace " + name + " has a name that servers reserve." + ELSEWHERE);
    }
    Optional<Keyspace> keyspace = connection.catalog().keyspace(name);
    if (keyspace.isEmpty()) {
      return Optional.empty();
    }
    String foreign = " exists and Keywright did not create it, so nothing was written.";
    Mark mark =
        Mark.read(connection, name)
            .orElseThrow(() -> new InputException("Keyspace " + name + foreign + ELSEWHERE));
    Inventory held = Inventory.read(connection, keyspace.get(), mark);
    var earlier = new Earlier(keyspace.get(), mark, held, TypeChanges.of(tables, mark, held));
    refuseHarm(earlier);
    return Optional.of(earlier);
  }

  /**
   * With no IF NOT EXISTS, so that a keyspace made by another at this moment is not marked; and on
   * a thread that Ctrl-C does not reach, as a keyspace left unmarked would be refused next time.
   */
  private void createMarked() throws InterruptedException {
    String keyspace = "CREATE KEYSPACE " + Identifiers.quote(name) + " WITH replication = ";
    Runnable both =
        () -> {
          try {
            connection.changeSchema(keyspace + replication.cql());
            connection.changeSchema(
                Mark.of(name).with(entries(TypeChanges.fresh(tables))).create());
          } catch (InterruptedException e) {
            throw new IllegalStateException("nothing interrupts this thread", e);
          }
        };
    CompletableFuture<Void> created = CompletableFuture.runAsync(both);
    try {
      connection.await(created);
    } catch (InterruptedException e) {
      created.exceptionally(_ -> null).join();
      throw e;
    }
  }

  private void clear(Earlier earlier, Progress progress) throws InterruptedException {
    List<String> own = names(earlier.held.ownTables());
    if (!own.isEmpty()) {
      progress.say("Dropping the tables of the last load: " + String.join(", ", own));
    }
    for (String table : own) {
      connection.changeSchema("DROP TABLE " + new TableName(name, table).cql());
    }
    for (String type : earlier.types.drop().reversed()) {
      connection.changeSchema(
          "DROP TYPE " + Identifiers.quote(name) + "." + Identifiers.quoteType(type));
    }
    if (!isReplicatedAlike(earlier.keyspace)) {
      connection.changeSchema(
          "ALTER KEYSPACE " + Identifiers.quote(name) + " WITH replication = " + replication.cql());
    }
    for (String statement : earlier.mark.update(entries(earlier.types))) {
      connection.changeSchema(statement);
    }
  }

  private List<String> entries(TypeChanges types) {
    return Stream.concat(ids.stream().map(Mark::table), types.create().stream().map(Mark::type))
        .toList();
  }

  private boolean isReplicatedAlike(Keyspace keyspace) {
    String datacenter = connection.datacenter();
    return keyspace.replication().options().keySet().equals(replication.options().keySet())
        && keyspace.replication().factor(datacenter) == replication.factor(datacenter);
  }

  private void refuseHarm(Earlier earlier) {
    List<String> others = names(earlier.held.otherTables());
    for (String table : names(tables)) {
      if (others.contains(table)) {
        throw refusal("the table " + table, "the design needs that name");
      }
    }
    for (String table : names(earlier.held.ownTables())) {
      String attached = earlier.held.attached().get(table);
      if (attached != null) {
        throw refusal("the " + attached, "it would go with the table " + table);
      }
    }
    if (!earlier.types.inTheWay().isEmpty()) {
      throw new InputException(
          ("Keyspace %s holds a type %s with other fields than the design's, and it may be yours or"
                  + " be used by something of yours. Nothing was changed. Drop the type, or load"
                  + " into a new keyspace with --keyspace NAME.")
              .formatted(name, earlier.types.inTheWay().getFirst()));
    }
    if (!isReplicatedAlike(earlier.keyspace) && !others.isEmpty()) {
      throw refusal("the table " + others.getFirst(), "its replication would change");
    }
  }

  private InputException refusal(String thing, String harm) {
    return new InputException(
        "Keyspace %s holds %s, which Keywright did not create, and %s. Nothing was changed.%s"
            .formatted(name, thing, harm, ELSEWHERE));
  }

  private static List<String> names(List<Table> tables) {
    return tables.stream().map(table -> table.name().name()).toList();
  }

  private static Table withId(Table table, UUID id) {
    Map<String, String> options = new LinkedHashMap<>(table.options());
    options.put("id", id.toString());
    return new Table(
        table.name(),
        table.partitionKey(),
        table.clustering(),
        table.statics(),
        table.regulars(),
        options);
  }
}
