package dev.keywright.loader.sstable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Table;
import dev.keywright.core.schema.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A folder of SSTables, and the table to which they belong.
 *
 * <p>Cassandra's layout is {@code keyspace/table-id}, with {@code snapshots/tag} and {@code
 * backups} below it. A folder that was copied out of that layout is named by the schema.cql of its
 * snapshot or, failing that, as {@code keyspace/table}.
 *
 * @param id the table's id, which differs after a drop and re-creation; empty where unknown
 */
record TableFolder(Path path, TableName table, String id, @Nullable Table schema) {
  private static final Pattern TABLE_AND_ID = Pattern.compile("(.+)-(\\p{XDigit}{32})");
  private static final int MAX_SCHEMA_BYTES = 4 << 20;

  static TableFolder at(Path path) throws IOException {
    Table schema = schemaIn(path);
    Path home = home(path);
    Matcher named = TABLE_AND_ID.matcher(name(home));
    String id = named.matches() ? named.group(2) : "";
    TableName table =
        schema != null
            ? schema.name()
            : new TableName(name(home.getParent()), id.isEmpty() ? name(home) : named.group(1));
    return new TableFolder(path, table, id, schema);
  }

  /** The table's name with its id, as in the name of its folder. */
  TableName tableWithId() {
    return id.isEmpty() ? table : new TableName(table.keyspace(), table.name() + "-" + id);
  }

  /** Whether a folder is named as Cassandra names that of a table. */
  static boolean isNamedForTable(Path folder) {
    return TABLE_AND_ID.matcher(name(folder)).matches();
  }

  /** The table's own folder, above its snapshots and backups. */
  private static Path home(Path path) {
    Path parent = path.getParent();
    if (parent == null || isNamedForTable(path)) {
      return path;
    }
    if (name(parent).equals("snapshots") && parent.getParent() != null) {
      return parent.getParent();
    }
    return name(path).equals("backups") ? parent : path;
  }

  private static String name(@Nullable Path folder) {
    return folder == null || folder.getFileName() == null ? "" : folder.getFileName().toString();
  }

  private static @Nullable Table schemaIn(Path folder) throws IOException {
    Path file = folder.resolve("schema.cql");
    if (!Files.isRegularFile(file)) {
      return null;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(MAX_SCHEMA_BYTES), UTF_8);
      List<Table> tables = CqlParser.schema(file.toString(), text).tables();
      return tables.size() == 1 ? tables.getFirst() : null;
    }
  }
}
