package dev.berth.cli;

import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "status",
    description = "Show one load, or follow it to its end.",
    footer = {"%nExample:", "  berth status --wait ID && echo loaded"})
final class StatusCommand implements Callable<Integer> {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "ID", description = "The load.")
  private String id = "";

  @Option(names = "--wait", description = "Wait for the end; exit 1 unless it succeeds.")
  private boolean wait;

  @Override
  public Integer call() {
    CommandContext context = berth.context();
    Load load = context.ask(client -> client.status(id));
    if (wait && !load.status().finished()) {
      load = follow(context, load);
    }
    context.print(load, LoadReport::lines);
    return wait && !LoadReport.succeeded(load) ? Failure.Category.REFUSED.exitCode() : 0;
  }

  private Load follow(CommandContext context, Load first) {
    Terminal terminal = context.terminal();
    try (LoadEvents events = new LoadEvents(context.client().endpoint(), id, context.clock())) {
      Load load = first;
      Status announced = null;
      while (!load.status().finished()) {
        String headline = LoadReport.headline(load);
        if (terminal.interactive()) {
          terminal.showStatus(() -> headline);
        } else if (load.status() != announced) {
          terminal.warn(headline);
          announced = load.status();
        }
        load = events.next().orElseGet(() -> context.ask(client -> client.status(id)));
      }
      return load;
    }
  }
}
