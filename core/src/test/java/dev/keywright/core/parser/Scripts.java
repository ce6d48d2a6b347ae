package dev.keywright.core.parser;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Makes up DDL for one table and its type. Now and then Cassandra will refuse it. */
final class Scripts {
  private static final List<String> NAMES =
      List.of(
          "id",
          "Mixed",
          "\"Quoted\"",
          "\"a \"\"b\"\"\"",
          "\"select\"",
          "key",
          "type",
          "static",
          "clustering",
          "exists",
          "text",
          "date",
          "custom",
          "\"é;\"",
          "as",
          "like",
          "masked");
  private static final List<String> SIMPLE =
      List.of(
          "int",
          "TEXT",
          "varchar",
          "bigint",
          "uuid",
          "timeuuid",
          "timestamp",
          "date",
          "time",
          "blob",
          "boolean",
          "decimal",
          "double",
          "inet",
          "varint",
          "smallint",
          "tinyint",
          "ascii");

  private final Random random;
  private final String keyspace;
  private final String id;

  /** {@code id} keeps the names of one script apart from those of the others in the keyspace. */
  Scripts(long seed, String keyspace, String id) {
    this.random = new Random(seed);
    this.keyspace = keyspace;
    this.id = id;
  }

  List<String> statements() {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    int partition = 1 + random.nextInt(3);
    int key = partition + random.nextInt(3);
    String table = keyspace + ".t" + id;
    String alter = "ALTER TABLE " + table;
    return List.of(
        "CREATE TYPE %s.u%s (a %s, \"B\" frozen<list<int>>,)".formatted(keyspace, id, pick(SIMPLE)),
        createTable(table, names.subList(0, key + 2), partition, key),
        pick(
            List.of(
                alter + " ADD (x " + type(2) + ", y int)",
                alter + " ADD IF NOT EXISTS " + names.getFirst() + " int",
                alter + " DROP " + names.get(random.nextInt(key + 2)),
                alter + " RENAME " + names.get(key - 1) + " TO renamed",
                alter + " WITH default_time_to_live = 7",
                "ALTER TYPE %s.u%s ADD c float".formatted(keyspace, id),
                "ALTER TYPE %s.u%s RENAME a TO z".formatted(keyspace, id),
                "DROP TABLE IF EXISTS " + table)));
  }

  private String createTable(String table, List<String> names, int partition, int key) {
    var cql = new StringBuilder(pick(List.of("CREATE TABLE ", "create columnfamily ")));
    cql.append(table).append(" ( /* ; */\n");
    for (int i = 0; i < names.size(); i++) {
      String type = i < key && random.nextInt(4) > 0 ? pick(SIMPLE) : type(2);
      // The parser does not know that Cassandra refuses to extend a type in a partition key.
      cql.append(names.get(i)).append(' ');
      cql.append(i < partition && type.contains("u" + id) ? "int" : type);
      cql.append(i >= key && random.nextInt(6) == 0 ? " STATIC" : "").append(", -- it's\n");
    }
    cql.append("PRIMARY KEY ((").append(String.join(",", names.subList(0, partition))).append(')');
    names.subList(partition, key).forEach(name -> cql.append(", ").append(name));
    cql.append(")) WITH comment = $$a';$$ AND default_time_to_live = ").append(random.nextInt(3));
    if (key > partition) {
      cql.append(" AND CLUSTERING ORDER BY (").append(names.get(partition)).append(" desc)");
    }
    return cql.toString();
  }

  private String type(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(12)) {
      case 1 -> "list<" + type(depth - 1) + ">";
      case 2 -> "frozen<set<" + type(depth - 1) + ">>";
      case 3 -> "Map<" + pick(SIMPLE) + "," + type(depth - 1) + ">";
      case 4 -> "tuple<" + type(depth - 1) + ", int>";
      case 5 -> "frozen<" + keyspace + ".u" + id + ">";
      case 6 -> "u" + id;
      case 7 -> "vector<float, 3>";
      case 8 -> "frozen<map<int, " + type(depth - 1) + ">>";
      default -> pick(SIMPLE);
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
