package dev.keywright.modeler.review;

import dev.keywright.core.failure.InputException;
import dev.keywright.core.parser.CqlParser;
import dev.keywright.core.schema.Schema;
import dev.keywright.core.unit.ByteSizes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads one schema from CQL files, folders of them and standard input. */
public final class SchemaFiles {
  private static final int MOST_BYTES = 32 << 20;
  private static final Pattern SCRIPT =
      Pattern.compile("(?i)[^.].*(?<![._]down)\\.(cql|cdl|cql\\.tmpl)");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,20}");

  private final List<CqlParser.Script> scripts = new ArrayList<>();
  private int room = MOST_BYTES;

  private SchemaFiles() {}

  /**
   * Runs the files in the order given. A folder stands for its scripts in the order of their
   * version numbers, without the {@code down} halves of migrations; {@code -} is standard input.
   *
   * @throws InputException if they are too large, are not text, or define no table
   */
  public static Schema read(List<Path> paths, InputStream standardInput) throws IOException {
    var files = new SchemaFiles();
    for (Path path : paths) {
      if (path.toString().equals("-")) {
        files.add("stdin", standardInput);
      } else {
        for (Path file : Files.isDirectory(path) ? scriptsIn(path) : List.of(path)) {
          try (InputStream in = Files.newInputStream(file)) {
            files.add(file.toString(), in);
          }
        }
      }
    }
    return files.schema();
  }

  private static List<Path> scriptsIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> scripts =
          all.filter(path -> SCRIPT.matcher(String.valueOf(path.getFileName())).matches())
              .filter(Files::isRegularFile)
              .sorted(Comparator.comparing(SchemaFiles::versionOrder))
              .toList();
      if (scripts.isEmpty()) {
        throw new InputException(folder + " holds no .cql file; name the files themselves");
      }
      return scripts;
    }
  }

  /** Puts {@code V2__a} before {@code V10__b}, and {@code V1__a} before {@code V1.1__b}. */
  private static String versionOrder(Path path) {
    return NUMBER
        .matcher(path.toString().replace("__", " ").replace('/', ' '))
        .replaceAll(number -> "0".repeat(20 - number.group().length()) + number.group());
  }

  private void add(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(room + 1);
    room -= bytes.length;
    if (room < 0) {
      throw new InputException(
          "%s takes the input over %s; review the schema without its data, or a keyspace at a time"
              .formatted(name, ByteSizes.format(MOST_BYTES)));
    }
    var text = new StringWriter(bytes.length);
    try {
      new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
    } catch (CharacterCodingException e) {
      throw new InputException(name + " is not UTF-8 text; save it as UTF-8", e);
    }
    scripts.add(new CqlParser.Script(name, text.toString()));
  }

  /** A file of keyspaces and types alone is a schema; one of which nothing was read is not. */
  private Schema schema() {
    Schema schema = CqlParser.schema(scripts);
    if (!schema.tables().isEmpty()
        || (!schema.keyspaces().isEmpty() && schema.skipped().isEmpty())) {
      return schema;
    }
    String names = scripts.size() == 1 ? scripts.getFirst().source() : "the input";
    throw new InputException(
        schema.skipped().stream()
                .limit(10)
                .map(skipped -> skipped.place().label() + ": " + skipped.problem() + "\n")
                .collect(Collectors.joining())
            + "Found no table to review in "
            + names
            + "."
            + (names.matches("(?i).*\\.ya?ml") ? " A workload goes after --workload." : ""));
  }
}
