package dev.keywright.loader.load;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.progress.Progress;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Ddl;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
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
 * {@link Mark}. There it drops the tables of the load before, and nothing else. Whatever it would
 * refuse, it refuses before its first change.
 */
final class OwnKeyspace {
  private static final String ELSEWHERE = " Load into a new keyspace with --keyspace NAME.";

  private final Connection connection;
  private final String name;
  private final Replication replication;
  private final List<Table> tables = new ArrayList<>();
  private final List<String> types;
  private final List<String> entries = new ArrayList<>();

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
      entries.add(Mark.table(id));
    }
    types = userTypes(wanted.stream());
    types.forEach(type -> entries.add(Mark.type(type)));
  }

  /** The keyspace as an earlier load left it. */
  private record Earlier(Keyspace keyspace, Mark mark, Inventory held) {}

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
        .orElseThrow(() -> new ClusterException("Keyspace " + name + " was just dropped."));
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
    Inventory held = Inventory.read(connection, mark);
    refuseHarm(keyspace.get(), held);
    return Optional.of(new Earlier(keyspace.get(), mark, held));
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
            connection.changeSchema(Mark.of(name).with(entries).create());
          } catch (InterruptedException e) {
            throw new IllegalStateException("nothing interrupts this thread", e);
          }
        };
    CompletableFuture<Void> created = CompletableFuture.runAsync(both);
    try {
      connection.await(created);
    } catch (InterruptedException e) {
      created.exceptionally(failure -> null).join();
      throw e;
    }
  }

  private void clear(Earlier earlier, Progress progress) throws InterruptedException {
    List<String> own = earlier.held.ownTables();
    if (!own.isEmpty()) {
      progress.say("Dropping the tables of the last load: " + String.join(", ", own));
    }
    for (String table : own) {
      connection.changeSchema("DROP TABLE " + new TableName(name, table).cql());
    }
    dropTypes(earlier.keyspace, earlier.held);
    if (!isReplicatedAlike(earlier.keyspace)) {
      connection.changeSchema(
          "ALTER KEYSPACE " + Identifiers.quote(name) + " WITH replication = " + replication.cql());
    }
    for (String entry : entries) {
      if (!earlier.mark.entries().contains(entry)) {
        connection.changeSchema(earlier.mark.add(entry));
      }
    }
  }

  private boolean isReplicatedAlike(Keyspace keyspace) {
    String datacenter = connection.datacenter();
    return keyspace.replication().options().keySet().equals(replication.options().keySet())
        && keyspace.replication().factor(datacenter) == replication.factor(datacenter);
  }

  private void refuseHarm(Keyspace keyspace, Inventory held) {
    for (Table table : tables) {
      if (held.otherTables().contains(table.name().name())) {
        throw refusal("the table " + table.name().name(), "the design needs that name");
      }
    }
    for (String table : held.ownTables()) {
      if (held.attached().containsKey(table)) {
        throw refusal("the " + held.attached().get(table), "it would go with the table " + table);
      }
    }
    List<String> inOtherTables = userTypes(tablesNamed(keyspace, held.otherTables()));
    for (String type : types) {
      if (held.otherTypes().contains(type)) {
        throw refusal("the type " + type, "the design needs that name");
      } else if (inOtherTables.contains(type)) {
        throw refusal("a table that uses the type " + type, "that type must be replaced");
      }
    }
    if (!isReplicatedAlike(keyspace) && !held.otherTables().isEmpty()) {
      throw refusal("the table " + held.otherTables().get(0), "its replication would change");
    }
  }

  /** Drops the types that are to be made again, and the others of the last load's tables. */
  private void dropTypes(Keyspace keyspace, Inventory held) throws InterruptedException {
    List<String> inOtherTables = userTypes(tablesNamed(keyspace, held.otherTables()));
    List<String> innerFirst =
        Stream.concat(userTypes(tablesNamed(keyspace, held.ownTables())).stream(), types.stream())
            .distinct()
            .filter(type -> held.ownTypes().contains(type) && !inOtherTables.contains(type))
            .toList();
    for (int i = innerFirst.size() - 1; i >= 0; i--) {
      connection.changeSchema(
          "DROP TYPE " + Identifiers.quote(name) + "." + Identifiers.quoteType(innerFirst.get(i)));
    }
  }

  private InputException refusal(String thing, String harm) {
    return new InputException(
        "Keyspace %s holds %s, which Keywright did not create, and %s. Nothing was changed.%s"
            .formatted(name, thing, harm, ELSEWHERE));
  }

  private static Stream<Table> tablesNamed(Keyspace keyspace, List<String> names) {
    return names.stream().flatMap(table -> keyspace.table(table).stream());
  }

  /** The names of the user-defined types in some tables, each before those that contain it. */
  private static List<String> userTypes(Stream<Table> tables) {
    return tables
        .flatMap(table -> table.columns().stream())
        .map(Column::type)
        .flatMap(OwnKeyspace::userTypes)
        .distinct()
        .toList();
  }

  private static Stream<String> userTypes(CqlType type) {
    return Stream.concat(
        type.parts().stream().flatMap(OwnKeyspace::userTypes),
        type instanceof CqlType.UserType user ? Stream.of(user.name()) : Stream.empty());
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
