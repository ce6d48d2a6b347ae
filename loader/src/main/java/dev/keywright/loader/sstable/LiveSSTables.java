package dev.keywright.loader.sstable;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The live SSTables of a table, all open, as they were at one moment.
 *
 * <p>A running node may flush or compact while they are being opened. So the folders are listed
 * before and after, and the opening is repeated until the two lists agree.
 *
 * @param unreadable why each SSTable that could not be opened was left out
 */
record LiveSSTables(List<SSTable> opened, List<String> unreadable) implements AutoCloseable {
  private static final int ATTEMPTS = 20;

  static LiveSSTables in(List<Path> folders) throws IOException {
    List<Listing> before = list(folders);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      LiveSSTables sstables = open(before);
      boolean steady = false;
      try {
        List<Listing> after = list(folders);
        steady = after.equals(before);
        before = after;
      } finally {
        if (!steady) {
          sstables.close();
        }
      }
      if (steady) {
        return sstables;
      }
    }
    throw new InputException(
        folders.getFirst()
            + ": its files keep changing. Run nodetool snapshot and measure the snapshot's folder.");
  }

  @Override
  public void close() {
    opened.forEach(SSTable::close);
  }

  private static List<Listing> list(List<Path> folders) throws IOException {
    List<Listing> listings = new ArrayList<>();
    for (Path folder : folders) {
      listings.add(Listing.of(folder));
    }
    return listings;
  }

  private static LiveSSTables open(List<Listing> listings) {
    var sstables = new LiveSSTables(new ArrayList<>(), new ArrayList<>());
    for (Listing listing : listings) {
      for (Descriptor name : listing.live()) {
        try {
          sstables.opened.add(SSTable.open(name));
        } catch (UnreadableFileException e) {
          sstables.unreadable.add(String.valueOf(e.getMessage()));
        }
      }
    }
    return sstables;
  }
}
