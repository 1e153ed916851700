package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "loads",
    description = "List loads, newest first.",
    footer = {"%nExample:", "  berth loads --table orders --status failed"})
final class LoadsCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Option(
      names = {"-t", "--table"},
      paramLabel = "TABLE",
      description = "Only this table's.")
  private @Nullable String table;

  @Option(names = "--status", paramLabel = "STATUS", description = "${COMPLETION-CANDIDATES}.")
  private @Nullable Status status;

  @Option(names = "--limit", paramLabel = "COUNT", description = "How many. Default: 20.")
  private int limit = 20;

  @Option(names = "--after", paramLabel = "MARK", description = "Continue an earlier list.")
  private @Nullable String after;

  @Override
  public void run() {
    Map<String, String> filters = new TreeMap<>();
    if (table != null) {
      filters.put("table", table);
    }
    if (status != null) {
      filters.put("status", status.toString());
    }
    CommandContext context = berth.context();
    List<Load> loads = new ArrayList<>();
    TextTable grid =
        new TextTable("ID", "CREATED", "TABLE", "MODE", "STATUS", "ROWS", "REJECTED", "FILE");
    // Only JSON keeps the loads whole, since a thousand of them may have a million columns.
    String next =
        upToLimit(context, filters, context.json() ? loads::add : load -> addRow(grid, load));
    context.print(new Load.Page(loads, next), unused -> grid.lines());
    if (next != null && !context.json()) {
      context.terminal().warn("For older loads, add --after " + next);
    }
  }

  /** Returns the cursor for the rest. The server ends a page early when its loads are large. */
  private @Nullable String upToLimit(
      CommandContext context, Map<String, String> filters, Consumer<Load> each) {
    int count = 0;
    String next = after;
    do {
      filters.put("limit", Integer.toString(limit - count));
      if (next != null) {
        filters.put("after", next);
      }
      Load.Page page = context.ask(client -> client.loads(filters));
      page.loads().forEach(each);
      count += page.loads().size();
      next = page.next();
    } while (next != null && count < limit);
    return next;
  }

  private static void addRow(TextTable grid, Load load) {
    grid.add(
        load.id(),
        Wording.time(load.createdAt()),
        load.table(),
        load.mode(),
        load.dryRun() ? load.status() + " (dry run)" : load.status(),
        load.rowsLoaded(),
        load.rowsRejected(),
        load.fileName());
  }
}
