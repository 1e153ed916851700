package dev.berth.cli;

import dev.berth.wire.TableInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "rows",
    description = "Show a table's first rows.",
    footer = {"%nExample:", "  berth rows orders --limit 5"})
final class RowsCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "TABLE", description = "NAME or SCHEMA.NAME.")
  private String table = "";

  @Option(names = "--limit", paramLabel = "COUNT", description = "How many. Default: 20.")
  private int limit = 20;

  @Override
  public void run() {
    CommandContext context = berth.context();
    TableInfo.Rows found = context.ask(client -> client.rows(table, limit));
    context.print(found, rows -> TextTable.ofValues(rows.columns(), rows.rows()).lines());
    if (found.rows().size() < limit && found.isFull()) {
      context
          .terminal()
          .warn(
              "Stopped at %s, the most that one answer holds. The table may have more: query the database for them."
                  .formatted(Wording.rows(found.rows().size())));
    }
  }
}
