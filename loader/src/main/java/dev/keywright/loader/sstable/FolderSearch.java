package dev.keywright.loader.sstable;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folders of SSTables under the paths that a user names.
 *
 * <p>Snapshots, backups and Cassandra's own keyspaces count only when they are named. Secondary
 * indexes, whose folders begin with a dot, are left out.
 */
final class FolderSearch {
  private static final int MAX_DEPTH = 16;

  private final Set<Path> visited = new HashSet<>();
  private final List<TableFolder> found = new ArrayList<>();
  private @Nullable Path snapshots;

  private FolderSearch() {}

  /** Each folder once, however many of the paths lead to it. */
  static List<TableFolder> under(List<Path> roots) throws IOException {
    var search = new FolderSearch();
    for (Path root : roots) {
      search.searchRoot(root);
    }
    Set<Path> distinct = new HashSet<>();
    List<TableFolder> folders = new ArrayList<>();
    for (TableFolder folder : search.found) {
      if (distinct.add(folder.path().toRealPath())) {
        folders.add(folder);
      }
    }
    return folders;
  }

  private void searchRoot(Path root) throws IOException {
    if (!Files.isDirectory(root)) {
      throw new InputException(
          root
              + (Files.exists(root) ? " is a file" : ": no such folder")
              + ". Name the folder of a table, a snapshot, a keyspace or a node's data.");
    }
    int before = found.size();
    visited.clear();
    snapshots = null;
    search(root.toAbsolutePath().normalize(), 0);
    if (found.size() == before) {
      throw new InputException(
          root
              + " holds no live SSTables of a user's table. "
              + (snapshots == null
                  ? "If the data is new, run nodetool flush first."
                  : "To measure a snapshot, name its folder, as under " + snapshots + "."));
    }
  }

  private void search(Path folder, int depth) throws IOException {
    if (depth > MAX_DEPTH || !visited.add(folder.toRealPath())) {
      return;
    }
    List<String> names = Listing.names(folder);
    boolean holdsTable = TableFolder.isNamedForTable(folder);
    if (names.stream().anyMatch(name -> Descriptor.of(folder, name).isPresent())) {
      TableFolder table = TableFolder.at(folder);
      if (depth <= 1 || !table.table().isSystem()) {
        found.add(table);
      }
      holdsTable = true;
    } else if (holdsTable && names.contains("snapshots")) {
      snapshots = folder.resolve("snapshots");
    }
    for (String name : names) {
      Path child = folder.resolve(name);
      boolean copy = holdsTable && (name.equals("snapshots") || name.equals("backups"));
      boolean hidden = name.startsWith(".") || name.equals("lost+found");
      if (!copy && !hidden && Files.isDirectory(child)) {
        search(child, depth + 1);
      }
    }
  }
}
