package dev.berth.cli;

import dev.berth.wire.Lease;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "leases",
    description = "List the live leases: which node holds which table.",
    footer = {"%nExample:", "  berth leases --json"})
final class LeasesCommand implements Runnable {
  @ParentCommand private Berth berth;

  @Override
  public void run() {
    CommandContext context = berth.context();
    context.print(context.ask(Client::leases), LeasesCommand::lines);
  }

  private static List<String> lines(Lease.Listing listing) {
    TextTable grid = new TextTable("NAME", "OWNER", "TOKEN", "EXPIRES");
    for (Lease lease : listing.leases()) {
      grid.add(lease.name(), lease.owner(), lease.token(), Wording.time(lease.expiresAt()));
    }
    return grid.lines();
  }
}
