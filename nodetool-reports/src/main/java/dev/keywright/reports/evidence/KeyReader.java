package dev.keywright.reports.evidence;

import dev.keywright.core.cql.Literals;
import dev.keywright.core.key.KeyCodec;
import dev.keywright.core.key.PartitionKey;
import dev.keywright.core.ring.Partitioner;
import dev.keywright.core.ring.Token;
import dev.keywright.core.schema.Column;
import dev.keywright.core.schema.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives one table's printed keys their literals and tokens, as far as the schema allows. */
final class KeyReader {
  private static final Pattern BARE =
      Pattern.compile("0|-?[1-9]\\d{0,18}|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern LITERAL = Pattern.compile("'.*'|0x\\p{XDigit}*");

  private final @Nullable Table schema;
  private final @Nullable Partitioner partitioner;
  private boolean guessed;

  /** A key, and its token where both its bytes and the partitioner are known. */
  record Key(PartitionKey literals, @Nullable Token token) {}

  KeyReader(@Nullable Table schema, @Nullable Partitioner partitioner) {
    this.schema = schema;
    this.partitioner = partitioner;
  }

  /** Whether some key had to be taken as printed. */
  boolean guessed() {
    return guessed;
  }

  /** The greatest first, with the different printings of one key joined. */
  List<Map.Entry<Key, TopKeys.Amount>> read(TopKeys<PrintedKey> printed) {
    var amounts = new TopKeys<PartitionKey>(TableEvidence.KEYS);
    Map<PartitionKey, Key> keys = new HashMap<>();
    for (Map.Entry<PrintedKey, TopKeys.Amount> entry : printed.entries()) {
      read(entry.getKey())
          .ifPresent(key -> {
            amounts.see(key.literals(), entry.getValue());
            keys.merge(key.literals(), key, (one, other) -> one.token() != null ? one : other);
          });
    }
    return amounts.entries().stream()
        .map(entry -> Map.entry(Objects.requireNonNull(keys.get(entry.getKey())), entry.getValue()))
        .toList();
  }

  /** Empty where what was printed is not one whole key of this table. */
  Optional<Key> read(PrintedKey printed) {
    return switch (printed) {
      case PrintedKey.Serialized(String text, String hex) -> {
        ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(hex));
        yield decode(() -> Optional.of(bytes))
            .or(() -> guess(text).map(key -> new Key(key.literals(), token(bytes))));
      }
      case PrintedKey.Restrictions restrictions -> read(restrictions);
      case PrintedKey.Text(String text) ->
          decode(() -> codec().fromServerText(text)).or(() -> guess(text));
    };
  }

  /** Cassandra 4 logs literals; Cassandra 3 logs values as nodetool prints them. */
  private Optional<Key> read(PrintedKey.Restrictions where) {
    int columns = schema == null ? 1 : schema.partitionKey().size();
    boolean fits =
        schema == null
            ? where.columns().size() == 1
            : where.columns().size() >= columns
                && where.columns().subList(0, columns).equals(Column.names(schema.partitionKey()));
    if (!fits) {
      return Optional.empty();
    }
    List<String> values = where.values().subList(0, columns);
    var key =
        new PartitionKey(
            values.stream()
                .map(value -> LITERAL.matcher(value).matches() ? value : literal(value))
                .toList());
    String text =
        values.stream()
            .map(value -> columns == 1 ? value : value.replace(":", "\\:"))
            .collect(Collectors.joining(":"));
    return decode(() -> Optional.of(codec().encode(key)))
        .or(() -> decode(() -> codec().fromServerText(text)))
        .or(() -> asPrinted(key));
  }

  private Optional<Key> decode(Supplier<Optional<ByteBuffer>> serialized) {
    try {
      return schema == null
          ? Optional.empty()
          : serialized.get().map(bytes -> new Key(codec().decode(bytes), token(bytes)));
    } catch (IllegalArgumentException notOfThisSchema) {
      return Optional.empty();
    }
  }

  /** Without the schema a colon may or may not part two columns, so the text stays whole. */
  private Optional<Key> guess(String text) {
    int columns = schema == null ? 1 : schema.partitionKey().size();
    List<String> parts =
        columns == 1
            ? List.of(text)
            : Arrays.stream(text.split("(?<!\\\\):", -1))
                .map(part -> part.replace("\\:", ":"))
                .toList();
    return parts.size() == columns
        ? asPrinted(new PartitionKey(parts.stream().map(KeyReader::literal).toList()))
        : Optional.empty();
  }

  private Optional<Key> asPrinted(PartitionKey key) {
    guessed = true;
    return Optional.of(new Key(key, null));
  }

  private static String literal(String text) {
    return BARE.matcher(text).matches() ? text : Literals.text(text);
  }

  private KeyCodec codec() {
    return KeyCodec.of(Objects.requireNonNull(schema));
  }

  private @Nullable Token token(ByteBuffer key) {
    return partitioner == null ? null : partitioner.token(key);
  }
}
