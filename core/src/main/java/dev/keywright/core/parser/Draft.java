package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Clustering;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Order;
import dev.keywright.core.schema.Schema.Index;
import dev.keywright.core.schema.Schema.Place;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table or view while statements may still change it. It refuses what Cassandra would. */
final class Draft {
  final TableName name;
  final Place place;
  final Map<String, String> options = new LinkedHashMap<>();
  final Map<String, Index> indexes = new LinkedHashMap<>();

  /** For a view: its table. */
  @Nullable Draft base;

  /** The views that select every column of this table, and so gain the ones that it gains. */
  final List<Draft> followers = new ArrayList<>();

  private final Map<String, CqlType> columns = new LinkedHashMap<>();
  private final Set<String> statics = new HashSet<>();
  private final Set<String> descending = new HashSet<>();
  private final List<String> key = new ArrayList<>();
  private int partitionKeySize;

  Draft(TableName name, Place place) {
    this.name = name;
    this.place = place;
  }

  boolean has(String column) {
    return columns.containsKey(column);
  }

  CqlType type(String column) {
    CqlType type = columns.get(column);
    if (type == null) {
      throw new Refusal(name.dotted() + " has no column " + column);
    }
    return type;
  }

  void add(String column, CqlType type, boolean isStatic) {
    if (columns.putIfAbsent(column, type) != null) {
      throw new Refusal(name.dotted() + " already has a column " + column);
    }
    if (isStatic) {
      statics.add(column);
    }
    followers.forEach(view -> view.columns.putIfAbsent(column, type));
  }

  void remove(String column) {
    type(column);
    if (key.contains(column)) {
      throw new Refusal(column + " is in the primary key, so it cannot be dropped");
    }
    columns.remove(column);
    statics.remove(column);
  }

  void retype(String column, CqlType type) {
    type(column);
    columns.put(column, type);
  }

  void rename(String from, String to) {
    add(to, type(from), statics.remove(from));
    columns.remove(from);
    Collections.replaceAll(key, from, to);
    if (descending.remove(from)) {
      descending.add(to);
    }
  }

  void setKey(List<String> partitionKey, List<String> clustering) {
    if (!key.isEmpty()) {
      throw new Refusal(name.dotted() + " has more than one PRIMARY KEY");
    }
    partitionKeySize = partitionKey.size();
    key.addAll(partitionKey);
    key.addAll(clustering);
  }

  void sort(int position, String column, Order order) {
    int index = partitionKeySize + position;
    if (index >= key.size() || !key.get(index).equals(column)) {
      throw new Refusal(
          "CLUSTERING ORDER BY names %s out of turn: the clustering columns are (%s)"
              .formatted(column, String.join(", ", key.subList(partitionKeySize, key.size()))));
    }
    if (order == Order.DESC) {
      descending.add(column);
    } else {
      descending.remove(column);
    }
  }

  /** A view sorts a column as its table does, unless it says otherwise. */
  void inheritOrder(Draft table) {
    descending.addAll(table.descending);
  }

  /** Checks what can be judged only when the whole CREATE statement has been read. */
  void check() {
    if (key.isEmpty()) {
      throw new Refusal(name.dotted() + " has no PRIMARY KEY");
    }
    Set<String> keyed = new HashSet<>();
    for (String column : key) {
      checkKeyColumn(column, type(column));
      if (!keyed.add(column)) {
        throw new Refusal(column + " is in the primary key twice");
      }
    }
    if (!statics.isEmpty() && key.size() == partitionKeySize) {
      throw new Refusal("a static column needs a table with a clustering column");
    }
    long counters = columns.values().stream().filter(t -> t == CqlType.Native.COUNTER).count();
    if (counters > 0 && counters < columns.size() - key.size()) {
      throw new Refusal("a table with counters can hold nothing else outside its primary key");
    }
  }

  private void checkKeyColumn(String column, CqlType type) {
    if (type instanceof CqlType.UserType user && user.multiCell()) {
      throw new Refusal(
          "key column %s is of type %s, which is neither built in nor frozen"
              .formatted(column, user.name()));
    } else if (type.multiCell()) {
      throw new Refusal("key column " + column + " must be " + type.freeze().cql());
    } else if (type == CqlType.Native.COUNTER || type == CqlType.Native.DURATION) {
      throw new Refusal("key column " + column + " cannot be a " + type.cql());
    } else if (statics.contains(column)) {
      throw new Refusal("key column " + column + " cannot be static");
    }
  }

  /** Takes the columns, key and options of another table. */
  void copy(Draft original) {
    columns.putAll(original.columns);
    statics.addAll(original.statics);
    descending.addAll(original.descending);
    key.addAll(original.key);
    partitionKeySize = original.partitionKeySize;
    options.putAll(original.options);
  }

  List<String> columnNames() {
    return List.copyOf(columns.keySet());
  }

  Table table(UnaryOperator<CqlType> resolve) {
    Map<String, Column> rest = new LinkedHashMap<>();
    columns.forEach((column, type) -> rest.put(column, new Column(column, resolve.apply(type))));
    List<Column> primaryKey = key.stream().map(rest::remove).map(Objects::requireNonNull).toList();
    return new Table(
        name,
        List.copyOf(primaryKey.subList(0, partitionKeySize)),
        primaryKey.stream()
            .skip(partitionKeySize)
            .map(c -> new Clustering(c, descending.contains(c.name()) ? Order.DESC : Order.ASC))
            .toList(),
        rest.values().stream().filter(column -> statics.contains(column.name())).toList(),
        rest.values().stream().filter(column -> !statics.contains(column.name())).toList(),
        Collections.unmodifiableMap(new LinkedHashMap<>(options)));
  }
}
