package dev.keywright.reports.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.unit.ByteSizes;
import dev.keywright.core.unit.Counts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams the files inside one input through any layers of gzip, tar and zip, each known by its
 * first bytes.
 *
 * <p>Expansion is counted over all layers against the bytes read from the input itself, so nesting
 * does not multiply the allowance. Logs compress about twentyfold, and gzip reaches a thousandfold
 * only on filler.
 */
final class Unpacking {
  static final int MAX_LAYERS = 8;
  static final int MAX_ENTRIES = 500_000;
  static final long FREE_BYTES = 256L << 20;
  static final int MAX_RATIO = 500;
  private static final int MAX_HEADER_BYTES = 1 << 20;
  private static final int SIGNATURE_BYTES = 512;

  /** Stored, deflate and deflate64. The library claims others that it cannot always stream. */
  private static final Set<Integer> ZIP_METHODS = Set.of(0, 8, 9);

  private final String input;
  private final Visitor visitor;
  private long packed;
  private long expanded;
  private int entries;

  private Unpacking(String input, Visitor visitor) {
    this.input = input;
    this.visitor = visitor;
  }

  static void visit(String name, InputStream content, Visitor visitor) throws IOException {
    var unpacking = new Unpacking(name, visitor);
    unpacking.open(name, new Meter(content, bytes -> unpacking.packed += bytes), 0);
  }

  private void open(String name, InputStream source, int layers) throws IOException {
    if (layers > MAX_LAYERS) {
      throw refusal("has more than " + MAX_LAYERS + " layers of archives");
    }
    try {
      var content = new BufferedInputStream(source);
      content.mark(SIGNATURE_BYTES);
      byte[] head = content.readNBytes(SIGNATURE_BYTES);
      content.reset();
      if (GzipCompressorInputStream.matches(head, head.length)) {
        try (var gzip =
            GzipCompressorInputStream.builder()
                .setInputStream(content)
                .setDecompressConcatenated(true)
                .get()) {
          open(name, new Meter(gzip, this::expand), layers + 1);
        }
      } else if (TarArchiveInputStream.matches(head, head.length)) {
        var header = new HeaderAllowance();
        entries(
            name,
            new TarArchiveInputStream(new Meter(content, header), UTF_8.name()),
            header,
            layers);
      } else if (ZipArchiveInputStream.matches(head, head.length)) {
        entries(
            name,
            new ZipArchiveInputStream(content, UTF_8.name(), true, true),
            new HeaderAllowance(),
            layers);
      } else {
        visitor.file(name, content);
      }
    } catch (IOException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      visitor.damaged(name, Objects.requireNonNullElse(e.getMessage(), "it is cut short"));
    }
  }

  private void entries(
      String name, ArchiveInputStream<?> archive, HeaderAllowance header, int layers)
      throws IOException {
    try (archive) {
      for (ArchiveEntry entry = header.next(archive); entry != null; entry = header.next(archive)) {
        if (++entries > MAX_ENTRIES) {
          throw refusal("holds more than " + Counts.of(MAX_ENTRIES, "file"));
        }
        String inner = name + "/" + entry.getName().replace('\\', '/').replaceFirst("^\\./", "");
        boolean stored = entry instanceof TarArchiveEntry tar && !tar.isSparse();
        var content = new Meter(archive, stored ? _ -> {} : this::expand);
        if (!archive.canReadEntryData(entry)
            || (entry instanceof ZipArchiveEntry zip && !ZIP_METHODS.contains(zip.getMethod()))) {
          visitor.damaged(inner, "it is encrypted, or packed in an unknown way");
          return;
        }
        if (!entry.isDirectory()) {
          open(inner, content, layers + 1);
        }
        content.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  private void expand(long bytes) {
    expanded += bytes;
    if (expanded > FREE_BYTES && expanded / MAX_RATIO > packed) {
      throw refusal("expands to more than " + MAX_RATIO + " times its size");
    }
  }

  private InputException refusal(String problem) {
    return new InputException(
        input + " " + problem + "; if you trust it, unpack it and give the folder");
  }

  /** Bounds a tar entry's name and attributes, which the library holds in memory. */
  private final class HeaderAllowance implements LongConsumer {
    private long left = Long.MAX_VALUE;

    @Nullable ArchiveEntry next(ArchiveInputStream<?> archive) throws IOException {
      left = MAX_HEADER_BYTES;
      try {
        return archive.getNextEntry();
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IOException("an entry's header is corrupt", e);
      } finally {
        left = Long.MAX_VALUE;
      }
    }

    @Override
    public void accept(long bytes) {
      left -= bytes;
      if (left < 0) {
        throw refusal("has an entry header of more than " + ByteSizes.format(MAX_HEADER_BYTES));
      }
    }
  }
}
