package dev.keywright.reports.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;

/**
 * Keeps a warning that is in system.log, in debug.log and in a copy of either from counting three
 * times. It remembers a checksum of each entry, up to a limit; later entries always count.
 */
final class SeenWarnings {
  static final int REMEMBERED = 250_000;

  private final Map<Long, Page> firstSeenIn = new HashMap<>();

  boolean isFirst(String entry, Page page) {
    var crc = new CRC32C();
    crc.update(entry.getBytes(UTF_8));
    Long checksum = (long) entry.hashCode() << Integer.SIZE | crc.getValue();
    Page first =
        firstSeenIn.size() < REMEMBERED
            ? firstSeenIn.putIfAbsent(checksum, page)
            : firstSeenIn.get(checksum);
    return first == null || first.equals(page);
  }
}
