package dev.keywright.modeler.reader;

import dev.keywright.core.cql.CqlType;
import dev.keywright.core.schema.Column;
import dev.keywright.modeler.workload.Entity;
import dev.keywright.modeler.workload.Field;
import dev.keywright.modeler.workload.Join;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The entities that one statement names, and the fields that its column names mean. */
final class SqlScope {
  private final Map<String, Entity> entities;
  private final Map<String, Source> sources = new LinkedHashMap<>();
  private final Source root;

  /** An entity in FROM, whose join is null, or in a JOIN. */
  private record Source(Entity entity, @Nullable Join join) {
    Optional<Field> find(String typed) {
      return Names.find(typed, Column.names(entity.columns())).map(this::field);
    }

    /** A joined id is the same value as the column that refers to it. */
    Field field(String column) {
      int index = entity.id().indexOf(column);
      return join != null && index >= 0 ? Field.own(join.on().get(index)) : new Field(join, column);
    }

    String resolve(String typed) {
      return Names.resolve(typed, Column.names(entity.columns()), entity.name() + " has no column");
    }
  }

  /** A column of the root, and the column of a joined entity that it must equal. */
  private record Link(String own, String id) {}

  SqlScope(WorkloadSqlParser.SourceContext from, Map<String, Entity> entities) {
    this.entities = entities;
    root = new Source(entity(from), null);
    sources.put(alias(from, root.entity), root);
  }

  Entity root() {
    return root.entity;
  }

  /** Adds a JOIN, whose links must equate the whole id of its entity with columns of the root. */
  Join join(WorkloadSqlParser.JoinContext clause) {
    Entity parent = entity(clause.source());
    String alias = alias(clause.source(), parent);
    if (parent.name().equals(root.entity.name())) {
      throw new IllegalArgumentException(
          parent.name() + " cannot join itself; read the other row with a second query");
    } else if (sources.containsKey(alias)) {
      throw new IllegalArgumentException(alias + " is named twice; give each join an alias");
    }
    List<Link> pairs =
        clause.links() == null
            ? clause.name().stream()
                .map(name ->
                    new Link(
                        root.resolve(name.getText()),
                        new Source(parent, null).resolve(name.getText())))
                .toList()
            : clause.links().link().stream().map(link -> link(link, alias, parent)).toList();
    Map<String, String> links = new HashMap<>();
    for (Link link : pairs) {
      if (!parent.column(link.id).type().freeze().equals(type(Field.own(link.own)).freeze())) {
        throw new IllegalArgumentException(
            "%s and %s.%s must have the same type".formatted(link.own, parent.name(), link.id));
      }
      links.put(link.id, link.own);
    }
    if (!links.keySet().equals(Set.copyOf(parent.id()))
        || Set.copyOf(links.values()).size() != pairs.size()) {
      throw new IllegalArgumentException(
          ("a JOIN must match each column of the id of %s (%s) once, so that it adds one row."
                  + " To list many, put their entity after FROM")
              .formatted(parent.name(), String.join(", ", parent.id())));
    }
    var join = new Join(parent.name(), parent.id().stream().map(links::get).toList());
    sources.put(alias, new Source(parent, join));
    return join;
  }

  /** The field of a column; an unqualified name is the root's own if it has one. */
  Field field(WorkloadSqlParser.ColumnContext column) {
    String typed = last(column);
    if (column.name().size() == 2) {
      Source source = source(column.name(0).getText());
      return source.field(source.resolve(typed));
    }
    List<Field> found =
        sources.values().stream().flatMap(next -> next.find(typed).stream()).distinct().toList();
    if (found.size() > 1 && root.find(typed).isEmpty()) {
      throw new IllegalArgumentException(typed + " is in several joins; put its entity before it");
    }
    return found.isEmpty() ? root.field(root.resolve(typed)) : found.getFirst();
  }

  /** The fields of {@code *}, or of {@code alias.*}. */
  List<Field> all(@Nullable String alias) {
    return (alias == null ? sources.values().stream() : Stream.of(source(alias)))
        .flatMap(next -> next.entity.columns().stream().map(column -> next.field(column.name())))
        .toList();
  }

  CqlType type(Field field) {
    return owner(field).column(field.column()).type();
  }

  boolean optional(Field field) {
    return owner(field).optional().contains(field.column());
  }

  private Entity owner(Field field) {
    return field.join() == null
        ? root.entity
        : Objects.requireNonNull(entities.get(field.join().entity()));
  }

  private Link link(WorkloadSqlParser.LinkContext link, String alias, Entity parent) {
    int side = isOf(link.column(0), alias, parent) ? 0 : 1;
    Field own = field(link.column(1 - side));
    if (!isOf(link.column(side), alias, parent) || own.join() != null) {
      throw new IllegalArgumentException(
          "ON must compare a column of %s with one of %s".formatted(root.entity.name(), alias));
    }
    return new Link(own.column(), new Source(parent, null).resolve(last(link.column(side))));
  }

  private boolean isOf(WorkloadSqlParser.ColumnContext column, String alias, Entity parent) {
    return column.name().size() == 2
        ? Names.find(column.name(0).getText(), List.of(alias)).isPresent()
        : root.find(last(column)).isEmpty()
            && new Source(parent, null).find(last(column)).isPresent();
  }

  private Source source(String alias) {
    return Objects.requireNonNull(
        sources.get(Names.resolve(alias, sources.keySet(), "the query names no entity")));
  }

  private Entity entity(WorkloadSqlParser.SourceContext source) {
    return Objects.requireNonNull(
        entities.get(
            Names.resolve(source.entity.getText(), entities.keySet(), "there is no entity")));
  }

  private static String alias(WorkloadSqlParser.SourceContext source, Entity entity) {
    return source.alias == null ? entity.name() : Names.declared(source.alias.getText());
  }

  private static String last(WorkloadSqlParser.ColumnContext column) {
    return column.name(column.name().size() - 1).getText();
  }
}
