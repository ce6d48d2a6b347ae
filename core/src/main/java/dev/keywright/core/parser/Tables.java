package dev.keywright.core.parser;

import dev.keywright.core.parser.CqlSyntaxParser.AddContext;
import dev.keywright.core.parser.CqlSyntaxParser.ChangeContext;
import dev.keywright.core.parser.CqlSyntaxParser.ColumnContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateTableContext;
import dev.keywright.core.parser.CqlSyntaxParser.CreateViewContext;
import dev.keywright.core.parser.CqlSyntaxParser.ElementContext;
import dev.keywright.core.parser.CqlSyntaxParser.NameContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionContext;
import dev.keywright.core.parser.CqlSyntaxParser.OptionListContext;
import dev.keywright.core.parser.CqlSyntaxParser.PrimaryKeyContext;
import dev.keywright.core.parser.CqlSyntaxParser.RemoveContext;
import dev.keywright.core.parser.CqlSyntaxParser.RenameContext;
import dev.keywright.core.parser.CqlSyntaxParser.RetypeContext;
import dev.keywright.core.parser.CqlSyntaxParser.SetOptionsContext;
import dev.keywright.core.parser.CqlSyntaxParser.SortContext;
import dev.keywright.core.schema.Order;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the bodies of CREATE and ALTER statements to a table or view. */
final class Tables {
  private Tables() {}

  static void define(Draft table, CreateTableContext syntax) {
    for (ElementContext element : syntax.element()) {
      if (element.column() != null) {
        add(table, element.column());
      } else {
        setKey(table, element.primaryKey());
      }
    }
    finish(table, syntax.optionList());
  }

  static void define(Draft view, CreateViewContext syntax, Draft base) {
    PrimaryKeyContext key = syntax.primaryKey();
    Set<String> columns = new LinkedHashSet<>(partitionKey(key));
    columns.addAll(Terms.names(key.clustering));
    columns.addAll(syntax.names() == null ? base.columnNames() : Terms.names(syntax.names()));
    columns.forEach(column -> view.add(column, base.type(column), false));
    setKey(view, key);
    view.inheritOrder(base);
    finish(view, syntax.optionList());
    view.base = base;
    if (syntax.names() == null) {
      base.followers.add(view);
    }
  }

  static void alter(Draft table, ChangeContext change) {
    switch (change) {
      case AddContext add -> {
        for (ColumnContext column : add.column()) {
          if (add.ifNotExists() == null || !table.has(Terms.name(column.field().name()))) {
            add(table, column);
          }
        }
      }
      case RemoveContext remove when !dropsCompactStorage(remove) -> {
        for (String column : Terms.names(remove.names())) {
          if (remove.ifExists() == null || table.has(column)) {
            table.remove(column);
          }
        }
      }
      case RenameContext rename -> {
        List<NameContext> names = rename.name();
        for (int i = 0; i < names.size(); i += 2) {
          if (rename.ifExists() == null || table.has(Terms.name(names.get(i)))) {
            table.rename(Terms.name(names.get(i)), Terms.name(names.get(i + 1)));
          }
        }
      }
      case RetypeContext retype when retype.type() != null ->
          table.retype(Terms.name(retype.name(0)), Types.read(retype.type()));
      case SetOptionsContext set -> table.options.putAll(Terms.options(set.optionList()));
      default -> {}
    }
  }

  private static boolean dropsCompactStorage(RemoveContext remove) {
    if (remove.storage != null && !remove.getText().equalsIgnoreCase("dropcompactstorage")) {
      throw new Refusal("write DROP with the column's name alone, or DROP (a, b) for several");
    }
    return remove.storage != null;
  }

  private static void add(Draft table, ColumnContext column) {
    String name = Terms.name(column.field().name());
    table.add(name, Types.read(column.field().type()), column.STATIC() != null);
    if (column.PRIMARY() != null) {
      table.setKey(List.of(name), List.of());
    }
  }

  private static void setKey(Draft table, PrimaryKeyContext key) {
    table.setKey(partitionKey(key), Terms.names(key.clustering));
  }

  private static List<String> partitionKey(PrimaryKeyContext key) {
    return key.partition == null ? List.of(Terms.name(key.name())) : Terms.names(key.partition);
  }

  private static void finish(Draft table, @Nullable OptionListContext options) {
    table.check();
    table.options.putAll(Terms.options(options));
    for (OptionContext option : options == null ? List.<OptionContext>of() : options.option()) {
      List<SortContext> sorts = option.sort();
      for (int i = 0; i < sorts.size(); i++) {
        SortContext sort = sorts.get(i);
        table.sort(i, Terms.name(sort.name()), sort.DESC() == null ? Order.ASC : Order.DESC);
      }
    }
  }
}
