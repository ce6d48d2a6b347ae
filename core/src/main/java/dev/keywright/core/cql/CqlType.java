package dev.keywright.core.cql;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The type of a column. */
public sealed interface CqlType {
  /** The type as CQL writes it, such as {@code frozen<list<int>>}. */
  String cql();

  /** Whether a value is stored as one cell for each element: an unfrozen collection or UDT. */
  default boolean multiCell() {
    return false;
  }

  /** Whether this is a list, set or map, frozen or not. */
  default boolean isCollection() {
    return this instanceof ListOf || this instanceof SetOf || this instanceof MapOf;
  }

  /** This type stored as a single cell, as a primary key needs it. */
  default CqlType freeze() {
    return this;
  }

  /** The types that this one is made of, one level down. */
  default List<CqlType> parts() {
    return List.of();
  }

  private static String frozenIf(boolean frozen, String type) {
    return frozen ? "frozen<" + type + ">" : type;
  }

  /** The types that CQL names with one word. */
  enum Native implements CqlType {
    ASCII,
    BIGINT,
    BLOB,
    BOOLEAN,
    COUNTER,
    DATE,
    DECIMAL,
    DOUBLE,
    DURATION,
    FLOAT,
    INET,
    INT,
    SMALLINT,
    TEXT,
    TIME,
    TIMESTAMP,
    TIMEUUID,
    TINYINT,
    UUID,
    VARINT;

    /** The type of this name, in any letter case; {@code varchar} is {@link #TEXT}. */
    public static Optional<Native> named(String name) {
      String wanted = name.equalsIgnoreCase("varchar") ? "text" : name;
      return Arrays.stream(values()).filter(type -> type.name().equalsIgnoreCase(wanted)).findAny();
    }

    @Override
    public String cql() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** {@code list<element>}. */
  record ListOf(CqlType element, boolean frozen) implements CqlType {
    @Override
    public String cql() {
      return frozenIf(frozen, "list<" + element.cql() + ">");
    }

    @Override
    public boolean multiCell() {
      return !frozen;
    }

    @Override
    public CqlType freeze() {
      return new ListOf(element, true);
    }

    @Override
    public List<CqlType> parts() {
      return List.of(element);
    }
  }

  /** {@code set<element>}. */
  record SetOf(CqlType element, boolean frozen) implements CqlType {
    @Override
    public String cql() {
      return frozenIf(frozen, "set<" + element.cql() + ">");
    }

    @Override
    public boolean multiCell() {
      return !frozen;
    }

    @Override
    public CqlType freeze() {
      return new SetOf(element, true);
    }

    @Override
    public List<CqlType> parts() {
      return List.of(element);
    }
  }

  /** {@code map<key, value>}. */
  record MapOf(CqlType key, CqlType value, boolean frozen) implements CqlType {
    @Override
    public String cql() {
      return frozenIf(frozen, "map<" + key.cql() + ", " + value.cql() + ">");
    }

    @Override
    public boolean multiCell() {
      return !frozen;
    }

    @Override
    public CqlType freeze() {
      return new MapOf(key, value, true);
    }

    @Override
    public List<CqlType> parts() {
      return List.of(key, value);
    }
  }

  /** A tuple, which is always frozen. */
  record TupleOf(List<CqlType> parts) implements CqlType {
    @Override
    public String cql() {
      return parts.stream()
          .map(CqlType::cql)
          .collect(Collectors.joining(", ", "frozen<tuple<", ">>"));
    }
  }

  /** {@code vector<element, dimensions>}. */
  record VectorOf(CqlType element, int dimensions) implements CqlType {
    @Override
    public String cql() {
      return "vector<" + element.cql() + ", " + dimensions + ">";
    }

    @Override
    public List<CqlType> parts() {
      return List.of(element);
    }
  }

  /** A user-defined type. It has no fields when its definition was not in the input. */
  record UserType(String name, List<Field> fields, boolean frozen) implements CqlType {
    /** One field of a user-defined type. */
    public record Field(String name, CqlType type) {}

    @Override
    public String cql() {
      return frozenIf(frozen, Identifiers.quoteType(name));
    }

    @Override
    public boolean multiCell() {
      return !frozen;
    }

    @Override
    public CqlType freeze() {
      return new UserType(name, fields, true);
    }

    @Override
    public List<CqlType> parts() {
      return fields.stream().map(Field::type).toList();
    }
  }

  /** A type named by its Java class, such as a vendor's; its values are opaque bytes. */
  record Custom(String className) implements CqlType {
    @Override
    public String cql() {
      return Literals.text(className);
    }
  }
}
