package dev.keywright.loader.connection;

import com.datastax.oss.driver.api.core.CqlIdentifier;
import com.datastax.oss.driver.api.core.config.OptionsMap;
import com.datastax.oss.driver.api.core.config.TypedDriverOption;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.api.core.metadata.schema.TableMetadata;
import dev.keywright.core.cql.Identifiers;
import dev.keywright.core.failure.ClusterException;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.failure.Spelling;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A cluster's schema. Only the keyspaces that are asked for are fetched, afresh on each call. Once
 * a keyspace has been fetched, the session routes its statements by token.
 */
public final class Catalog {
  private static final String NAME = "(\"[^\"]+\"|[^.\"\\s;]+)";
  private static final Pattern TARGET = Pattern.compile(NAME + "(?:\\." + NAME + ")?;?");
  private static final int NAMES_LISTED = 12;
  private static final Duration REFRESH_PATIENCE = Duration.ofSeconds(5);
  private static final long REFRESH_PAUSE_MILLIS = 200;

  private final Connection connection;
  private final OptionsMap overrides;
  private final Set<String> fetched = new LinkedHashSet<>();

  Catalog(Connection connection, OptionsMap overrides) {
    this.connection = connection;
    this.overrides = overrides;
  }

  /** The names of all stored keyspaces, Cassandra's own included, in alphabetical order. */
  public List<String> keyspaceNames() throws InterruptedException {
    return connection
        .rows(SimpleStatement.newInstance("SELECT keyspace_name FROM system_schema.keyspaces"))
        .stream()
        .map(row -> String.valueOf(row.getString(0)))
        .sorted()
        .toList();
  }

  /** The keyspace of this exact name. */
  public synchronized Optional<Keyspace> keyspace(String name) throws InterruptedException {
    if (!name.matches("\\w+")) {
      return Optional.empty();
    }
    fetched.add(name);
    overrides.put(TypedDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES, List.copyOf(fetched));
    return refresh().getKeyspace(CqlIdentifier.fromInternal(name)).map(DriverSchema::keyspace);
  }

  /** The driver reads the schema from one node, and needs a moment to replace one that is lost. */
  private Metadata refresh() throws InterruptedException {
    long deadline = System.nanoTime() + REFRESH_PATIENCE.toNanos();
    while (true) {
      try {
        return connection.await(connection.session().refreshSchemaAsync());
      } catch (ClusterException e) {
        if (System.nanoTime() - deadline > 0) {
          throw e;
        }
        Thread.sleep(REFRESH_PAUSE_MILLIS);
      }
    }
  }

  /**
   * What a user means by {@code KEYSPACE} or {@code KEYSPACE.TABLE}: the keyspace with all its
   * tables, or with that one. A quoted name is exact. A bare name is taken as typed, since a shell
   * drops quotes, and else in any letter case.
   *
   * @throws InputException if there is no such keyspace or table
   */
  public Keyspace resolve(String typed) throws InterruptedException {
    Matcher parts = TARGET.matcher(typed.strip());
    if (!parts.matches()) {
      throw new InputException("'" + typed + "' is not KEYSPACE or KEYSPACE.TABLE.");
    }
    String name = match(parts.group(1), keyspaceNames(), "The cluster has no keyspace");
    Keyspace keyspace = keyspace(name).orElseThrow(() -> dropped("Keyspace " + name));
    return parts.group(2) == null
        ? keyspace
        : keyspace.withTables(List.of(table(keyspace, parts.group(2))));
  }

  /**
   * As {@link #resolve}, where the user must name a table: the keyspace with that table alone.
   *
   * @throws InputException if the text names no table
   */
  public Keyspace resolveTable(String typed) throws InterruptedException {
    Keyspace keyspace = resolve(typed);
    if (!typed.contains(".")) {
      throw new InputException(
          "Name a table, as in " + keyspace.name() + ".TABLE." + choices(names(keyspace)));
    }
    return keyspace;
  }

  /**
   * The driver's description of a keyspace, as it was last fetched.
   *
   * @throws ClusterException if that found it gone
   */
  public KeyspaceMetadata described(String keyspace) {
    return connection
        .session()
        .getMetadata()
        .getKeyspace(CqlIdentifier.fromInternal(keyspace))
        .orElseThrow(() -> dropped("Keyspace " + keyspace));
  }

  /** A table's id, as it was last fetched. One that is dropped and created again has another. */
  public Optional<UUID> id(TableName table) {
    return described(table.keyspace())
        .getTable(CqlIdentifier.fromInternal(table.name()))
        .flatMap(TableMetadata::getId);
  }

  /** The failure for a keyspace or table that went while it was in use. */
  public static ClusterException dropped(String what) {
    return new ClusterException(what + " has been dropped.");
  }

  private static Table table(Keyspace keyspace, String typed) {
    String missing = "Keyspace " + keyspace.name() + " has no table";
    return keyspace.table(match(typed, names(keyspace), missing)).orElseThrow();
  }

  private static List<String> names(Keyspace keyspace) {
    return keyspace.tables().stream().map(table -> table.name().name()).toList();
  }

  private static String match(String typed, List<String> known, String missing) {
    if (known.contains(typed)) {
      return typed;
    }
    if (known.contains(Identifiers.unquote(typed))) {
      return Identifiers.unquote(typed);
    }
    List<String> alike = known.stream().filter(typed::equalsIgnoreCase).toList();
    if (alike.size() == 1) {
      return alike.getFirst();
    }
    String bare = typed.replace("\"", "");
    String suggestion = Spelling.suggestion(bare, known);
    throw new InputException(
        missing + " '" + bare + "'." + (suggestion.isEmpty() ? choices(known) : suggestion));
  }

  private static String choices(List<String> known) {
    List<String> listed =
        known.stream().filter(name -> !name.matches("system(_.*)?")).limit(NAMES_LISTED).toList();
    return listed.isEmpty()
        ? ""
        : " It has " + String.join(", ", listed) + (listed.size() == NAMES_LISTED ? "..." : ".");
  }
}
