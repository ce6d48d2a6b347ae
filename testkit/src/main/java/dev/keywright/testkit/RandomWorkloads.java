package dev.keywright.testkit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * Seeded workload files that use every feature of the format, for property tests.
 *
 * <p>Each has an entity {@code owner} and an entity {@code item} that refers to it. Columns of few
 * values ({@code owner_id}, {@code kind}, {@code tier}, {@code score}) are meant to be filled from
 * small domains, so that conditions match. Some queries are refused by the designer on purpose.
 */
public final class RandomWorkloads {
  private static final List<String> WIDTHS =
      List.of("none", "month", "week", "day", "6 hours", "10 days");

  private final SplittableRandom random;
  private final boolean timed;
  private final boolean expires;
  private final String order;

  private RandomWorkloads(long seed) {
    random = new SplittableRandom(seed);
    timed = !chance(4);
    expires = timed && chance(3);
    order = timed ? "at" : "seq";
  }

  /** The text of a valid workload in this keyspace; the same for the same seed. */
  public static String yaml(String keyspace, long seed) {
    return new RandomWorkloads(seed).workload(keyspace);
  }

  private String workload(String keyspace) {
    var yaml = new StringBuilder("keyspace: " + keyspace + "\n");
    yaml.append(
        """
        cluster: {nodes: 6, replication: 1}
        types:
          place: {city: text, zip: int}
        entities:
          owner:
            id: [owner_id]
            columns: {owner_id: %1$s, tier: int, Name: text, home: %2$s}
            volume:
              - {per: [tier], keys: 3, typical: 10 rows, largest: 50 rows}
          item:
            id: %3$s
            columns:
              item_id: %4$s
              owner_id: %1$s
              %5$s: %6$s
              kind: %7$s
              score: %8$s
              from: text
              extra: %9$s
            optional: %10$s
            %11$s: %5$s
            retention: %12$s
            volume:
              - {per: [owner_id], keys: 100, %13$s}
              - {per: [kind], keys: 3, %14$s}
        queries:
        """
            .formatted(
                pick("uuid", "int", "text"),
                pick("place", "frozen<place>", "text"),
                pick("[item_id]", "[owner_id, item_id]", "[owner_id, " + order + ", item_id]"),
                pick("uuid", "bigint", "timeuuid"),
                order,
                timed ? pick("timestamp", "timeuuid", "date") : pick("int", "bigint"),
                pick("text", "smallint", "boolean"),
                pick("int", "bigint", "decimal"),
                pick("set<text>", "list<int>", "map<text, int>", "blob", "frozen<list<place>>"),
                pick("[]", "[extra]", "[extra, kind]", "[from]"),
                timed ? "time" : "sequence",
                expires ? "400 days" : "forever",
                volume(),
                volume()));
    for (int i = random.nextInt(3, 7); i > 0; i--) {
      yaml.append("  read_").append(i).append(":\n    sql: ").append(select()).append('\n');
    }
    for (int i = random.nextInt(4); i > 0; i--) {
      yaml.append("  write_").append(i).append(": ").append(change()).append('\n');
    }
    return yaml.toString();
  }

  private String volume() {
    return pick(
        "typical: 5 rows, largest: 100 rows",
        "typical: 5 rows, largest: 100 rows, peak: 2500/s",
        "typical: 2M rows, largest: 2M rows",
        "typical: 10/day, largest: 20k/day",
        "typical: 10/day, largest: 100k/day, peak: 2000/s");
  }

  private String select() {
    if (chance(8)) {
      return pick("SELECT * FROM owner WHERE tier = ? ORDER BY Name", "SELECT count(*) FROM owner");
    }
    boolean joined = chance(3);
    List<String> fields = new ArrayList<>(List.of("owner_id", "kind", "score", order, "item_id"));
    if (joined) {
      fields.add("owner.tier");
    }
    String from = " FROM item" + (joined ? " JOIN owner ON item.owner_id = owner.owner_id" : "");
    String where = where(fields, false);
    if (chance(5)) {
      return "SELECT "
          + pick("count(*)", "sum(score)", "count(*), sum(score)")
          + from
          + where
          + pins();
    }
    Set<String> sorted = new LinkedHashSet<>();
    for (int i = random.nextInt(3); i > 0; i--) {
      sorted.add(chance(2) ? order : fields.get(random.nextInt(fields.size())));
    }
    return "SELECT "
        + pick("*", "item_id, \"from\"", joined ? "item.*, owner.Name" : "score, extra")
        + from
        + where
        + (sorted.isEmpty()
            ? ""
            : sorted.stream()
                .map(field -> field + pick("", " DESC"))
                .collect(Collectors.joining(", ", " ORDER BY ", "")))
        + (chance(2) ? " LIMIT " + random.nextInt(1, 8) : "")
        + pins();
  }

  private String change() {
    List<String> fields = List.of("owner_id", "kind", "score", order, "item_id");
    return switch (random.nextInt(6)) {
      case 0 ->
          "UPDATE owner SET "
              + pick("Name = ?", "tier = ?", "tier = ?, Name = ?")
              + " WHERE owner_id = ?";
      case 1 -> "DELETE FROM owner WHERE " + pick("owner_id = ?", "owner_id = ? AND tier = ?");
      case 2, 3 -> "DELETE FROM item" + where(fields, true);
      default ->
          "UPDATE item SET "
              + pick(
                  "score = ?",
                  "kind = ?",
                  "\"from\" = ?, extra = ?",
                  "owner_id = ?",
                  order + " = ?")
              + where(fields, true);
    };
  }

  private String where(List<String> fields, boolean required) {
    Map<String, String> terms = new LinkedHashMap<>();
    if (required || !chance(8)) {
      terms.put(pick("owner_id", "owner_id", "kind"), chance(5) ? "%s IN (?, ?)" : "%s = ?");
    }
    if (chance(4)) {
      terms.put("item_id", "%s = ?");
      terms.put(chance(2) ? order : "owner_id", "%s = ?");
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      terms.putIfAbsent(
          chance(3) ? order : fields.get(random.nextInt(fields.size())),
          pick(
              "%s = ?",
              "%s IN ?", "%s > ?", "%s <= ?", "%s BETWEEN ? AND ?", "%1$s >= ? AND %1$s < ?"));
    }
    return terms.isEmpty()
        ? ""
        : terms.entrySet().stream()
            .map(term -> term.getValue().formatted(term.getKey()))
            .collect(Collectors.joining(" AND ", " WHERE ", ""));
  }

  private String pins() {
    String bucket = timed ? WIDTHS.get(random.nextInt(WIDTHS.size())) : "10 values";
    return (chance(4) ? "\n    bucket: " + bucket : "")
        + (chance(4) ? "\n    salt: " + random.nextInt(1, 5) + pick("", " for hot keys") : "");
  }

  /** True one time in {@code n}. */
  private boolean chance(int n) {
    return random.nextInt(n) == 0;
  }

  private String pick(String... options) {
    return options[random.nextInt(options.length)];
  }
}
