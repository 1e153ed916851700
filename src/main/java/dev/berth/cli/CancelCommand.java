package dev.berth.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "cancel",
    description = "Cancel a queued or running load.",
    footer = {"%nExample:", "  berth cancel ID"})
final class CancelCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "ID", description = "The load.")
  private String id = "";

  @Override
  public void run() {
    CommandContext context = berth.context();
    context.print(context.ask(client -> client.cancel(id)), LoadReport::lines);
  }
}
