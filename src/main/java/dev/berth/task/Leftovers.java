package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.lease.FencedTransaction;
import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.lease.Transactions;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.UnfinishedLoads;
import dev.berth.load.RunningLoads;
import dev.berth.load.write.HiddenTables;
import dev.berth.node.Log;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;

/** Settles what a load left when its node died or lost the database. */
public final class Leftovers {
  private static final Log LOG = Log.of(Leftovers.class);

  private final Database database;
  private final Ledger ledger;
  private final Leases leases;
  private final Transactions transactions;
  private final HiddenTables hiddenTables;
  private final RunningLoads running;

  public Leftovers(
      Database database,
      Ledger ledger,
      Leases leases,
      Transactions transactions,
      HiddenTables hiddenTables,
      RunningLoads running) {
    this.database = database;
    this.ledger = ledger;
    this.leases = leases;
    this.transactions = transactions;
    this.hiddenTables = hiddenTables;
    this.running = running;
  }

  /** Under each table's lease, completes a decided rename or drops the hidden table. */
  void settleHiddenTables(BooleanSupplier stopping) {
    for (String name : database.control().get(ledger.hiddenTables()::leaseNames)) {
      if (!stopping.getAsBoolean()) {
        leases.acquire(name, null).ifPresent(this::settle);
      }
    }
  }

  /** Fails the records of direct loads that no node is running any more. */
  void failOrphans() {
    List<UnfinishedLoads.Direct> orphans =
        database
            .control()
            .get(
                s ->
                    ledger.unfinished().direct(s).stream()
                        .filter(load -> isOrphan(s, load))
                        .toList());
    for (UnfinishedLoads.Direct load : orphans) {
      if (isStalled(load)) {
        // A node frozen in its commit has the record locked. Taking its lease ends that.
        leases.acquire(load.leaseName(), null).ifPresent(leases::release);
      }
      Refusal why =
          new Refusal(
              Code.DATABASE_UNAVAILABLE,
              "This load's node died, stalled or lost the database. Nothing was loaded. Send the file again.");
      String id = Objects.requireNonNullElse(load.batchId(), load.id());
      database
          .control()
          .run(
              s ->
                  ledger
                      .loads()
                      .end(s, load.id(), load.batchId(), Status.FAILED, why.ofLoad(id).problem()));
    }
  }

  private void settle(HeldLease lease) {
    try (FencedTransaction transaction = transactions.open(List.of(lease), null)) {
      hiddenTables.settle(transaction, lease.grant().name());
    } catch (DatabaseException | Refusal e) {
      // One table that cannot be settled must not keep the sweep from the rest.
      LOG.warn(
          "A hidden table for " + lease.grant().name() + " is left for now: " + e.getMessage());
    } finally {
      // Not a plain release: after a failure the database may still be at work under the lease.
      leases.revoke(lease);
    }
  }

  private boolean isOrphan(Session session, UnfinishedLoads.Direct load) {
    if (load.owner().equals(leases.owner())) {
      return !running.contains(load.id());
    }
    return isStalled(load)
        || (load.watched() && !database.dialect().locks().isPresent(session, load.owner()));
  }

  private boolean isStalled(UnfinishedLoads.Direct load) {
    return load.silence().compareTo(leases.duration().plus(RunningLoads.WAITER_PERIOD)) > 0;
  }
}
