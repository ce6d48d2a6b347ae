package dev.keywright.loader.connection;

import dev.keywright.core.failure.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The connection settings in cqlsh's configuration file, and in the credentials file beside it.
 *
 * <p>Both are INI files: {@code [section]}, then {@code key = value} or {@code key: value}. Only a
 * whole line can be a comment, so a password may hold {@code #} and {@code ;}.
 */
public final class Cqlshrc {
  /** Stands for no file. */
  public static final Cqlshrc NONE = new Cqlshrc(Path.of(""), Map.of());

  private static final Pattern SECTION = Pattern.compile("\\[([^]]+)].*");
  private static final Pattern ENTRY = Pattern.compile("([^=:]+)[=:](.*)");
  private static final String PROVIDER = "plaintextauthprovider.";

  private record Value(String text, int line) {}

  private final Path file;
  private final Map<String, Value> values;

  private Cqlshrc(Path file, Map<String, Value> values) {
    this.file = file;
    this.values = values;
  }

  /** Reads the file, and the credentials file that it names or that lies beside it. */
  public static Cqlshrc read(Path file) throws IOException {
    var cqlshrc = new Cqlshrc(file, parse(file.toString(), SettingsFile.text(file)));
    Optional<Path> credentials =
        cqlshrc
            .path("authentication.credentials")
            .or(() -> Optional.of(file.resolveSibling("credentials")).filter(Files::isRegularFile));
    if (credentials.isPresent()) {
      parse(credentials.get().toString(), SettingsFile.text(credentials.get()))
          .forEach(cqlshrc.values::putIfAbsent);
    }
    return cqlshrc;
  }

  /** The host to connect to. */
  public Optional<String> host() {
    return text("connection.hostname");
  }

  /** The CQL port. */
  public Optional<Integer> port() {
    return matching("connection.port", "\\d{1,5}", "a number").map(Integer::valueOf);
  }

  /** The role to log in as. */
  public Optional<String> username() {
    return login("username");
  }

  /** The password of {@link #username}. */
  public Optional<String> password() {
    return login("password");
  }

  /** Whether to connect with TLS. */
  public boolean tls() {
    return flag("connection.ssl").orElse(false);
  }

  /** The certificates for this host. */
  public TlsFiles tlsFiles(String hostName) {
    return new TlsFiles(
        path("certfiles." + hostName.toLowerCase(Locale.ROOT))
            .or(() -> path("ssl.certfile"))
            .orElse(null),
        path("ssl.usercert").orElse(null),
        path("ssl.userkey").orElse(null),
        flag("ssl.validate").orElse(true) ? TlsFiles.Check.ALL : TlsFiles.Check.NOTHING);
  }

  private Optional<String> login(String key) {
    return text(PROVIDER + key)
        .or(() -> text("auth_provider." + key))
        .or(() -> text("authentication." + key));
  }

  private Optional<Boolean> flag(String key) {
    return matching(key, "(?i)true|yes|on|1|false|no|off|0", "true or false")
        .map(text -> text.matches("(?i)true|yes|on|1"));
  }

  private Optional<Path> path(String key) {
    return text(key)
        .map(text ->
            text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text)
        .map(Path::of);
  }

  private Optional<String> matching(String key, String form, String expected) {
    Value value = values.get(key);
    if (value != null && !value.text().matches(form)) {
      throw InputException.at(file.toString(), value.line(), key + " must be " + expected + ".");
    }
    return text(key);
  }

  private Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key)).map(Value::text);
  }

  private static Map<String, Value> parse(String name, String text) {
    Map<String, Value> values = new HashMap<>();
    String section = "";
    List<String> lines = text.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.isEmpty() || line.startsWith(";") || line.startsWith("#")) {
        continue;
      }
      Matcher header = SECTION.matcher(line);
      Matcher entry = ENTRY.matcher(line);
      if (header.matches()) {
        section = header.group(1).strip() + ".";
      } else if (section.isEmpty() || !entry.matches()) {
        throw InputException.at(name, i + 1, "expected [section], then lines of key = value.");
      } else if (!entry.group(2).isBlank()) {
        values.put(
            (section + entry.group(1).strip()).toLowerCase(Locale.ROOT),
            new Value(entry.group(2).strip(), i + 1));
      }
    }
    return values;
  }
}
