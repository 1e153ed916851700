package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.lease.FencedTransaction;
import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.lease.Transactions;
import dev.berth.load.HiddenTables;
import dev.berth.load.Records;
import dev.berth.load.RunningJobs;
import dev.berth.node.Log;
import dev.berth.node.NodeId;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Settles what a load left when its node died or lost the database. */
public final class Leftovers {
  /** What settling works with. */
  public record Parts(
      Leases leases,
      Transactions transactions,
      HiddenTables hiddenTables,
      Records records,
      RunningJobs running) {}

  private record Unfinished(
      String id, String owner, boolean watched, Duration silent, String leaseName) {}

  private static final Log LOG = Log.of(Leftovers.class);

  private final Database database;
  private final Parts parts;
  private final NodeId node;
  private final Supplier<Duration> leaseDuration;

  public Leftovers(Database database, Parts parts, NodeId node, Supplier<Duration> leaseDuration) {
    this.database = database;
    this.parts = parts;
    this.node = node;
    this.leaseDuration = leaseDuration;
  }

  /** Under each table's lease, completes a decided rename or drops the hidden table. */
  void settleHiddenTables(BooleanSupplier stopping) {
    for (String name : database.control().get(parts.hiddenTables()::leaseNames)) {
      if (!stopping.getAsBoolean()) {
        parts.leases().acquire(name, null).ifPresent(this::settle);
      }
    }
  }

  /** Fails the records of direct loads that no node is running any more. */
  void failOrphans() {
    List<Unfinished> orphans =
        database
            .control()
            .get(s -> unfinished(s).stream().filter(load -> isOrphan(s, load)).toList());
    for (Unfinished load : orphans) {
      if (isStalled(load)) {
        // A node frozen in its commit has the record locked. Taking its lease ends that.
        parts.leases().acquire(load.leaseName(), null).ifPresent(parts.leases()::release);
      }
      Refusal why =
          new Refusal(
              Code.DATABASE_UNAVAILABLE,
              "This load's node died, stalled or lost the database. Nothing was loaded. Send the file again.");
      database
          .control()
          .run(
              s ->
                  parts
                      .records()
                      .end(s, load.id(), Status.FAILED, why.ofLoad(load.id()).problem()));
    }
  }

  private void settle(HeldLease lease) {
    try (FencedTransaction transaction = parts.transactions().open(lease, null)) {
      parts
          .hiddenTables()
          .settle(transaction.session(), lease.grant().name(), transaction::checkHeld);
    } catch (DatabaseException | Refusal e) {
      // One table that cannot be settled must not keep the sweep from the rest.
      LOG.warn(
          "A hidden table for " + lease.grant().name() + " is left for now: " + e.getMessage());
    } finally {
      // Not a plain release: after a failure the database may still be at work under the lease.
      parts.leases().revoke(lease);
    }
  }

  private boolean isOrphan(Session session, Unfinished load) {
    if (load.owner().equals(node.owner())) {
      return !parts.running().contains(load.id());
    }
    return isStalled(load)
        || (load.watched() && !database.dialect().locks().isPresent(session, load.owner()));
  }

  private boolean isStalled(Unfinished load) {
    return load.silent().compareTo(leaseDuration.get().plus(RunningJobs.WAITER_PERIOD)) > 0;
  }

  private List<Unfinished> unfinished(Session session) {
    return session.query(
        "select id, owner, watched, %s - updated_at, lease_name from berth_load where finished_at is null and not background"
            .formatted(database.dialect().clock()),
        row ->
            new Unfinished(
                row.getString(1),
                row.getString(2),
                row.getBoolean(3),
                Duration.ofMillis(row.getLong(4)),
                row.getString(5)));
  }
}
