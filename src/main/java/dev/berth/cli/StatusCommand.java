package dev.berth.cli;

import dev.berth.wire.Status;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "status",
    description = "Show one load or batch, or follow it to its end.",
    footer = {"%nExample:", "  berth status --wait ID && echo loaded"})
final class StatusCommand implements Callable<Integer> {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "ID", description = "The load or batch.")
  private String id = "";

  @Option(names = "--wait", description = "Wait for the end; exit 1 unless it succeeds.")
  private boolean wait;

  @Override
  public Integer call() {
    CommandContext context = berth.context();
    LoadOrBatch load = context.ask(client -> client.status(id));
    if (wait && !load.status().finished()) {
      load = follow(context, load);
    }
    load.print(context);
    return wait && !load.succeeded() ? Failure.Category.REFUSED.exitCode() : 0;
  }

  private LoadOrBatch follow(CommandContext context, LoadOrBatch first) {
    Terminal terminal = context.terminal();
    try (LoadEvents events = new LoadEvents(context.client().endpoint(), id, context.clock())) {
      LoadOrBatch load = first;
      Status announced = null;
      while (!load.status().finished()) {
        String headline = load.headline();
        if (terminal.interactive()) {
          terminal.showStatus(() -> headline);
        } else if (load.status() != announced) {
          terminal.warn(headline);
          announced = load.status();
        }
        load =
            events
                .next()
                .map(LoadOrBatch::of)
                .orElseGet(() -> context.ask(client -> client.status(id)));
      }
      return load;
    }
  }
}
