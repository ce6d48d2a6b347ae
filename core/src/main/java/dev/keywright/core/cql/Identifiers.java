package dev.keywright.core.cql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names in CQL. Keywright holds a name as Cassandra stores it: unquoted, in its true case. */
public final class Identifiers {
  private static final Pattern PLAIN = Pattern.compile("[a-z][a-z0-9_]*");

  /** Reserved in any of Cassandra 3.0 to 5.0, or lexed as something other than a name. */
  private static final Set<String> RESERVED =
      Set.of(
          """
          add allow alter and apply asc authorize batch begin by columnfamily create default delete \
          desc describe drop entries execute false from full grant if in index infinity insert into \
          is keyspace limit materialized mbean mbeans modify nan norecursive not null of on or order \
          primary rename replace revoke schema select set table to token true truncate unlogged \
          unset update use using view where with\
          """
              .split(" "));

  /** Legal as a column's name, but not as a type's. */
  private static final Set<String> TYPE_WORDS =
      Set.of("cast", "count", "distinct", "json", "maxwritetime", "ttl", "writetime");

  /** The lexer reads {@code p}, {@code p1d} or {@code pt5m} as an ISO 8601 duration. */
  private static final Pattern DURATION =
      Pattern.compile("p(\\d+w|(\\d+y)?(\\d+m)?(\\d+d)?(t(\\d+h)?(\\d+m)?(\\d+s)?)?)");

  private Identifiers() {}

  /** The name as CQL must write it: bare where that is safe, else in double quotes. */
  public static String quote(String name) {
    boolean bare =
        PLAIN.matcher(name).matches()
            && !RESERVED.contains(name)
            && !DURATION.matcher(name).matches();
    return bare ? name : quoted(name);
  }

  /** The names, each quoted as needed, with commas between. */
  public static String quoteAll(List<String> names) {
    return names.stream().map(Identifiers::quote).collect(Collectors.joining(", "));
  }

  /** The name that CQL text means: {@code Foo} is {@code foo}, {@code "Foo"} is {@code Foo}. */
  public static String unquote(String text) {
    return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
        ? text.substring(1, text.length() - 1).replace("\"\"", "\"")
        : text.toLowerCase(Locale.ROOT);
  }

  /** As {@link #quote}, for the name of a user-defined type. */
  public static String quoteType(String name) {
    return TYPE_WORDS.contains(name) || CqlType.Native.named(name).isPresent()
        ? quoted(name)
        : quote(name);
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
