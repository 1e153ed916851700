package dev.berth.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cancel",
    description = "Cancel a queued or running load, with the rest of its batch.",
    footer = {"%nExample:", "  berth cancel ID"})
final class CancelCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "ID", description = "The load or batch.")
  private String id = "";

  @Override
  public void run() {
    CommandContext context = berth.context();
    context.ask(client -> client.cancel(id)).print(context);
  }
}
