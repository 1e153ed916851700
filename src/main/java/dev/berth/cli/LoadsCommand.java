package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    Load.Page page = upToLimit(context, filters);
    context.print(page, LoadsCommand::lines);
    if (page.next() != null && !context.json()) {
      context.terminal().warn("For older loads, add --after " + page.next());
    }
  }

  /** The server ends a page early when its loads are large. */
  private Load.Page upToLimit(CommandContext context, Map<String, String> filters) {
    List<Load> loads = new ArrayList<>();
    String next = after;
    do {
      filters.put("limit", Integer.toString(limit - loads.size()));
      if (next != null) {
        filters.put("after", next);
      }
      Load.Page page = context.ask(client -> client.loads(filters));
      // Only JSON shows the columns, and a thousand loads may have a million.
      page.loads().forEach(load -> loads.add(context.json() ? load : load.withoutColumns()));
      next = page.next();
    } while (next != null && loads.size() < limit);
    return new Load.Page(loads, next);
  }

  private static List<String> lines(Load.Page page) {
    TextTable grid =
        new TextTable("ID", "CREATED", "TABLE", "MODE", "STATUS", "ROWS", "REJECTED", "FILE");
    for (Load load : page.loads()) {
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
    return grid.lines();
  }
}
