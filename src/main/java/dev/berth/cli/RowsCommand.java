package dev.berth.cli;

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
    Session session = berth.session();
    session.print(
        session.ask(client -> client.rows(table, limit)),
        found -> Grid.ofValues(found.columns(), found.rows()).lines());
  }
}
