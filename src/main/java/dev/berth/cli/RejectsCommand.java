package dev.berth.cli;

import dev.berth.wire.Reject;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "rejects",
    description = "Show the rows that a load set aside.",
    footer = {"%nExample:", "  berth rejects ID --json > rejects.ndjson"})
final class RejectsCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Parameters(paramLabel = "ID", description = "The load.")
  private String id = "";

  private long received;
  private long printed;

  @Override
  public void run() {
    CommandContext context = berth.context();
    context.ask(
        client -> {
          received = 0;
          return client.rejects(id, reject -> print(context, reject));
        });
    if (printed == 0 && !context.json()) {
      context.terminal().warn("No rows were rejected.");
    }
  }

  /** Returns whether anyone still reads the output, as {@code head} soon does not. */
  private boolean print(CommandContext context, Reject reject) {
    // After a broken connection the list starts again from its first row.
    if (++received > printed) {
      context.print(reject, RejectsCommand::lines);
      printed++;
    }
    return !context.terminal().out().checkError();
  }

  private static List<String> lines(Reject reject) {
    return List.of(
        (reject.file() == null ? "" : reject.file() + ": ")
            + Wording.placed(reject.line(), reject.column(), reject.reason()),
        "  " + reject.text());
  }
}
