package dev.berth.cli;

import dev.berth.wire.TableInfo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "tables",
    description = "List the tables, or show one table's columns, key and holder.",
    footer = {"%nExamples:", "  berth tables", "  berth tables orders"})
final class TablesCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Parameters(arity = "0..1", paramLabel = "TABLE", description = "NAME or SCHEMA.NAME.")
  private @Nullable String table;

  @Override
  public void run() {
    CommandContext context = berth.context();
    String name = table;
    if (name == null) {
      context.print(all(context), TablesCommand::list);
    } else {
      context.print(context.ask(client -> client.table(name)), TablesCommand::describe);
    }
  }

  private static TableInfo.Listing all(CommandContext context) {
    List<TableInfo.Summary> tables = new ArrayList<>();
    String next = null;
    do {
      String after = next;
      TableInfo.Listing page = context.ask(client -> client.tables(after));
      tables.addAll(page.tables());
      next = page.next();
    } while (next != null);
    return new TableInfo.Listing(tables, null);
  }

  private static List<String> list(TableInfo.Listing listing) {
    TextTable grid = new TextTable("TABLE", "HELD BY");
    for (TableInfo.Summary table : listing.tables()) {
      grid.add(table.name(), table.holder() == null ? null : table.holder().owner());
    }
    return grid.lines();
  }

  private static List<String> describe(TableInfo table) {
    TextTable grid = new TextTable("COLUMN", "TYPE", "SQL TYPE", "NULLABLE");
    for (TableInfo.Column column : table.columns()) {
      grid.add(column.name(), column.type(), column.sqlType(), column.nullable() ? "yes" : "no");
    }
    List<String> lines = new ArrayList<>(grid.lines());
    lines.add("");
    lines.add("Key: " + (table.key().isEmpty() ? "none" : String.join(", ", table.key())));
    lines.add("Held by: " + (table.holder() == null ? "nobody" : table.holder().owner()));
    return lines;
  }
}
