package dev.keywright.modeler.naming;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.cql.CqlType.Native;
import dev.keywright.core.schema.Column;
import java.util.Set;

/** What a column probably holds, going by its type and its English name. It is a guess. */
public enum Role {
  /** A day, month or other stretch of time that many rows share. */
  PERIOD,
  /** A point in time. */
  INSTANT,
  /** A number by which the author splits a key, on a basis that the name does not tell. */
  SPLIT,
  /** One of a few values, such as a status. */
  CATEGORY,
  /** The identifier of something. */
  ID,
  /** Anything else. */
  OTHER;

  private static final Set<String> PERIODS =
      Words.vocabulary(
          "year quarter month week day hour minute period yyyy yyyymm yyyymmdd yyyymmddhh ymd ddmmyy"
              + " ddmmyyyy yymmdd yearmonth timebucket datebucket daybucket");
  private static final Set<String> INSTANTS =
      Words.vocabulary("time timestamp ts at datetime epoch created millis milli micro");
  private static final Set<String> SPLITS =
      Words.vocabulary("bucket shard salt partition slot chunk segment stripe");
  private static final Set<String> CATEGORIES =
      Words.vocabulary(
          "status state type kind category country continent region gender sex level severity"
              + " priority tier language lang locale currency platform environment env flag");
  private static final Set<String> IDS = Words.vocabulary("id uuid guid ulid");
  private static final Set<String> LIFE_DATES = Words.vocabulary("birth birthday dob");
  private static final Set<String> DURATIONS =
      Words.vocabulary("response elapsed duration latency processing wait total");

  /** The likeliest role of a column. */
  public static Role of(Column column) {
    Words words = Words.of(column.name());
    CqlType type = column.type();
    String head = words.head();
    if (type == Native.UUID || type == Native.TIMEUUID) {
      return ID;
    } else if (words.any(LIFE_DATES) || !(type instanceof Native)) {
      return OTHER;
    } else if (type == Native.DATE || PERIODS.contains(head) || namesTimeBucket(words, type)) {
      return PERIOD;
    } else if (type == Native.TIMESTAMP || namesInstant(words, type)) {
      return INSTANT;
    } else if (words.any(SPLITS)) {
      return SPLIT;
    } else if (type == Native.BOOLEAN || CATEGORIES.contains(head) || namesCategoryCode(words)) {
      return CATEGORY;
    }
    return IDS.contains(head) ? ID : OTHER;
  }

  /** Whether the column's values follow the clock: an instant, or a timeuuid. */
  public static boolean ticks(Column column) {
    return column.type() == Native.TIMEUUID || of(column) == INSTANT;
  }

  private static boolean namesTimeBucket(Words words, CqlType type) {
    boolean date = words.list().contains("date");
    return words.any(SPLITS)
        ? type == Native.TIMESTAMP || date || words.any(PERIODS) || words.any(INSTANTS)
        : date && (type != Native.TIMESTAMP || words.list().size() == 1);
  }

  private static boolean namesInstant(Words words, CqlType type) {
    boolean number = type == Native.BIGINT || type == Native.VARINT || type == Native.INT;
    return number && INSTANTS.contains(words.head()) && !words.any(DURATIONS);
  }

  private static boolean namesCategoryCode(Words words) {
    return words.head().equals("code") && CATEGORIES.contains(words.before("code").head());
  }
}
