package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType.UserType.Field;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.schema.Schema.Skipped;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that the statements so far have defined. */
final class Catalog {
  private final Map<String, Keyspace> keyspaces = new LinkedHashMap<>();
  private final Set<Draft> inOrder = new LinkedHashSet<>();
  private final List<Skipped> skipped = new ArrayList<>();

  /** The contents of a keyspace, which need not have been created in the input. */
  static final class Keyspace {
    final Map<String, Draft> tables = new HashMap<>();
    final Map<String, List<Field>> types = new HashMap<>();
    final Map<String, Draft> indexedTables = new HashMap<>();
    @Nullable Replication replication;
  }

  Keyspace keyspace(String name) {
    return keyspaces.computeIfAbsent(name, _ -> new Keyspace());
  }

  /**
   * The keyspace meant by a name that has none: the only one that holds it. Migration scripts often
   * rely on a keyspace chosen outside them.
   */
  String keyspaceHolding(Predicate<Keyspace> holds) {
    if (holds.test(keyspace(""))) {
      return "";
    }
    List<String> holders =
        keyspaces.keySet().stream().filter(k -> holds.test(keyspace(k))).toList();
    return holders.size() == 1 ? holders.getFirst() : "";
  }

  void add(Draft table) {
    keyspace(table.name.keyspace()).tables.put(table.name.name(), table);
    inOrder.add(table);
  }

  void drop(Draft table) {
    Keyspace keyspace = keyspace(table.name.keyspace());
    keyspace.tables.remove(table.name.name());
    table.indexes.keySet().forEach(keyspace.indexedTables::remove);
    inOrder.remove(table);
  }

  void dropKeyspace(String name) {
    keyspace(name).tables.values().forEach(inOrder::remove);
    keyspaces.remove(name);
  }

  void skip(Schema.Place place, Refusal refusal) {
    skipped.add(new Skipped(place, refusal.reason(), String.valueOf(refusal.getMessage())));
  }

  Schema schema() {
    Map<String, Replication> replications = new LinkedHashMap<>();
    keyspaces.forEach((name, keyspace) -> {
      if (keyspace.replication != null) {
        replications.put(name, keyspace.replication);
      }
    });
    List<Table> tables = new ArrayList<>();
    List<Schema.View> views = new ArrayList<>();
    List<Schema.Index> indexes = new ArrayList<>();
    Map<TableName, Schema.Place> places = new HashMap<>();
    Map<String, UserTypes> types = new HashMap<>();
    for (Draft draft : inOrder) {
      try {
        UserTypes own =
            types.computeIfAbsent(draft.name.keyspace(), k -> new UserTypes(keyspace(k).types));
        Table table = draft.table(own::resolve);
        if (draft.base == null) {
          tables.add(table);
        } else {
          views.add(new Schema.View(table, draft.base.name));
        }
        indexes.addAll(draft.indexes.values());
        places.put(draft.name, draft.place);
      } catch (Refusal refusal) {
        skip(draft.place, refusal);
      }
    }
    return new Schema(
        Collections.unmodifiableMap(replications),
        List.copyOf(tables),
        List.copyOf(views),
        List.copyOf(indexes),
        Collections.unmodifiableMap(places),
        List.copyOf(skipped));
  }
}
