package dev.keywright.core.parser;

import dev.keywright.core.cql.CqlType.UserType.Field;
import dev.keywright.core.failure.InputException;
import dev.keywright.core.parser.Catalog.Keyspace;
import dev.keywright.core.parser.CqlSyntaxParser.AddContext;
import dev.keywright.core.parser.CqlSyntaxParser.AlterKeyspaceContext;
import dev.keywright.core.parser.CqlSyntaxParser.AlterTableContext;
import dev.keywright.core.parser.CqlSyntaxParser.AlterTypeContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateIndexContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateKeyspaceContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateTableContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateTypeContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateViewContext;
import dev.keywright.core.parser.CqlSyntaxParser.DropIndexContext;
import dev.keywright.core.parser.CqlSyntaxParser.DropKeyspaceContext;
import dev.keywright.core.parser.CqlSyntaxParser.DropTableContext;
import dev.keywright.core.parser.CqlSyntaxParser.DropTypeContext;
import dev.keywright.core.parser.CqlSyntaxParser.FieldContext;
import dev.keywright.core.parser.CqlSyntaxParser.NameContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionListContext;
import dev.keywright.core.parser.CqlSyntaxParser.QualifiedContext;
import dev.keywright.core.parser.CqlSyntaxParser.RenameContext;
import dev.keywright.core.parser.CqlSyntaxParser.RetypeContext;
import dev.keywright.core.parser.CqlSyntaxParser.StatementContext;
import dev.keywright.core.parser.CqlSyntaxParser.TargetContext;
import dev.keywright.core.ring.Replication;
import dev.keywright.core.schema.Schema.Index;
import dev.keywright.core.schema.Schema.Place;
import dev.keywright.core.schema.Schema.Skipped.Cause;
import dev.keywright.core.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.tree.ParseTree;

/** Runs one script against a catalog, as cqlsh would against a cluster. */
final class Interpreter {
  private static final int MAX_UNREADABLE = 1000;

  private final Catalog catalog;
  private final CqlParser.Script script;
  private String currentKeyspace = "";

  Interpreter(Catalog catalog, CqlParser.Script script) {
    this.catalog = catalog;
    this.script = script;
  }

  void run() {
    var statements = new Statements(script.text());
    int unreadable = 0;
    while (statements.hasNext()) {
      Statement statement = statements.next();
      var place = new Place(script.source(), statement.first().getLine());
      try {
        apply(statement, place);
      } catch (Refusal refusal) {
        catalog.skip(place, refusal);
        if (refusal.reason() == Cause.UNREADABLE && ++unreadable > MAX_UNREADABLE) {
          throw InputException.at(
              place.source(), place.line(), "over 1,000 statements cannot be read; is this CQL?");
        }
        statements.recover(statement);
      }
    }
  }

  private void apply(Statement statement, Place place) {
    if (statement.first().getType() == CqlSyntaxParser.PROMPT) {
      String prompt = statement.first().getText();
      if (prompt.contains(":")) {
        currentKeyspace = prompt.substring(prompt.indexOf(':') + 1, prompt.length() - 1);
      }
    } else if (!statement.passedOver()) {
      StatementContext syntax = statement.parse(CqlSyntaxParser::statement);
      apply(syntax.getChild(1), place);
    }
  }

  private void apply(ParseTree body, Place place) {
    switch (body) {
      case NameContext use -> currentKeyspace = Terms.name(use);
      case CreateKeyspaceContext create -> {
        if (catalog.keyspace(Terms.name(create.name())).replication == null) {
          replicate(create.name(), create.optionList());
        }
      }
      case AlterKeyspaceContext alter -> replicate(alter.name(), alter.optionList());
      case DropKeyspaceContext drop -> catalog.dropKeyspace(Terms.name(drop.name()));
      case CreateTypeContext create -> {
        TableName name = name(create.qualified());
        List<Field> fields = new ArrayList<>(create.field().stream().map(this::field).toList());
        catalog.keyspace(name.keyspace()).types.putIfAbsent(name.name(), fields);
      }
      case AlterTypeContext alter -> alterType(alter);
      case DropTypeContext drop ->
          home(drop.qualified(), k -> k.types).types.remove(Terms.lastName(drop.qualified()));
      case CreateTableContext create -> {
        var table = new Draft(name(create.qualified(0)), place);
        if (create.original != null) {
          table.copy(table(create.original));
        }
        Tables.define(table, create);
        add(table, create.ifNotExists() != null);
      }
      case CreateViewContext create -> createView(create, place);
      case AlterTableContext alter -> {
        if (alter.ifExists() == null || exists(alter.qualified())) {
          Tables.alter(table(alter.qualified()), alter.change());
        }
      }
      case DropTableContext drop when exists(drop.qualified()) ->
          catalog.drop(table(drop.qualified()));
      case CreateIndexContext create -> createIndex(create, place);
      case DropIndexContext drop -> {
        String name = Terms.lastName(drop.qualified());
        Draft table = home(drop.qualified(), k -> k.indexedTables).indexedTables.remove(name);
        if (table != null) {
          table.indexes.remove(name);
        }
      }
      default -> {}
    }
  }

  private void replicate(NameContext keyspace, OptionListContext options) {
    for (OptionContext option : options.option()) {
      if (option.value() != null && Terms.name(option.name()).equals("replication")) {
        catalog.keyspace(Terms.name(keyspace)).replication =
            new Replication(Terms.entries(option.value()));
      }
    }
  }

  private void alterType(AlterTypeContext alter) {
    String name = Terms.lastName(alter.qualified());
    List<Field> fields = home(alter.qualified(), k -> k.types).types.get(name);
    if (fields == null) {
      throw new Refusal(Cause.UNDEFINED, "type " + name + " is not created in the input");
    }
    switch (alter.change()) {
      case AddContext add -> {
        Field added = field(add.column(0).field());
        if (fields.stream().noneMatch(field -> field.name().equals(added.name()))) {
          fields.add(added);
        }
      }
      case RenameContext rename -> {
        List<String> names = rename.name().stream().map(Terms::name).toList();
        for (int i = 0; i < names.size(); i += 2) {
          String to = names.get(i + 1);
          replace(fields, names.get(i), field -> new Field(to, field.type()));
        }
      }
      case RetypeContext retype when retype.type() != null -> {
        String field = Terms.name(retype.name(0));
        replace(fields, field, _ -> new Field(field, Types.read(retype.type())));
      }
      default -> throw new Refusal("ALTER TYPE can only add, rename or retype a field");
    }
  }

  private static void replace(List<Field> fields, String name, UnaryOperator<Field> change) {
    fields.replaceAll(field -> field.name().equals(name) ? change.apply(field) : field);
  }

  private Field field(FieldContext field) {
    return new Field(Terms.name(field.name()), Types.read(field.type()));
  }

  private void createView(CreateViewContext create, Place place) {
    TableName name = name(create.qualified(0));
    Draft base =
        create.base.name().size() == 1 && !name.keyspace().isEmpty()
            ? table(catalog.keyspace(name.keyspace()), create.base)
            : table(create.base);
    var view = new Draft(new TableName(base.name.keyspace(), name.name()), place);
    Tables.define(view, create, base);
    add(view, create.ifNotExists() != null);
  }

  /**
   * Dumps of several nodes repeat each table, so only a repeat that differs is refused. The
   * server's own tables differ between its versions, through no fault of the user.
   */
  private void add(Draft table, boolean ifNotExists) {
    Draft earlier = catalog.keyspace(table.name.keyspace()).tables.get(table.name.name());
    if (earlier == null) {
      catalog.add(table);
    } else if (!ifNotExists
        && !table.name.isSystem()
        && !earlier.table(type -> type).equals(table.table(type -> type))) {
      throw new Refusal(
          table.name.dotted() + " was already created, differently, at " + earlier.place.label());
    }
  }

  private void createIndex(CreateIndexContext create, Place place) {
    Draft table = table(create.table);
    List<String> columns = new ArrayList<>();
    for (TargetContext target : create.target()) {
      if (target.names() == null) {
        columns.add(Terms.name(target.name(target.name().size() - 1)));
      }
    }
    columns.forEach(table::type);
    String name =
        create.indexName != null
            ? Terms.lastName(create.indexName)
            : (table.name.name() + "_" + String.join("_", columns) + "_idx").replaceAll("\\W", "");
    Index.Kind kind = kind(create.STRING() == null ? "" : Terms.string(create.STRING().getText()));
    if (catalog.keyspace(table.name.keyspace()).indexedTables.putIfAbsent(name, table) == null) {
      table.indexes.put(name, new Index(name, table.name, List.copyOf(columns), kind, place));
    }
  }

  private static Index.Kind kind(String className) {
    return switch (className.substring(className.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "", "legacy_local_table" -> Index.Kind.LEGACY;
      case "sai", "storageattachedindex" -> Index.Kind.SAI;
      case "sasiindex" -> Index.Kind.SASI;
      default -> Index.Kind.CUSTOM;
    };
  }

  private TableName name(QualifiedContext name) {
    String keyspace = name.name().size() == 2 ? Terms.name(name.name(0)) : currentKeyspace;
    return new TableName(keyspace, Terms.lastName(name));
  }

  /** The keyspace in which to look for something that should exist. */
  private Keyspace home(QualifiedContext syntax, Function<Keyspace, Map<String, ?>> contents) {
    TableName name = name(syntax);
    return catalog.keyspace(
        name.keyspace().isEmpty()
            ? catalog.keyspaceHolding(k -> contents.apply(k).containsKey(name.name()))
            : name.keyspace());
  }

  private boolean exists(QualifiedContext name) {
    return home(name, k -> k.tables).tables.containsKey(Terms.lastName(name));
  }

  private Draft table(QualifiedContext name) {
    return table(home(name, k -> k.tables), name);
  }

  private Draft table(Keyspace keyspace, QualifiedContext name) {
    Draft table = keyspace.tables.get(Terms.lastName(name));
    if (table == null) {
      throw new Refusal(
          Cause.UNDEFINED, "table " + name(name).dotted() + " is not created in the input");
    }
    return table;
  }
}
