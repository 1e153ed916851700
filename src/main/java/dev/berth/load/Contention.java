package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.lease.HeldLease;
import dev.berth.lease.LeaseStore;
import dev.berth.lease.Leases;
import dev.berth.node.Deadline;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Optional;

/** Contends with other nodes for a table's lease, and words the refusal of a busy table. */
public final class Contention {
  private static final long SHORTEST_POLL_MILLIS = 2;
  private static final long LONGEST_POLL_MILLIS = 25;

  private final Database database;
  private final Leases leases;
  private final Turns turns;
  private final History history;

  public Contention(Database database, Leases leases, Turns turns, History history) {
    this.database = database;
    this.leases = leases;
    this.turns = turns;
    this.history = history;
  }

  /** How long the load that runs under a lease on this node will still take. */
  public static Optional<Duration> remainingHere(Turns turns, String leaseName) {
    return turns
        .head(leaseName)
        .map(Job::progress)
        .filter(Progress::isRunning)
        .map(Progress::remaining);
  }

  /** Asks for the lease until the deadline, on behalf of the job at the head of its line. */
  HeldLease acquire(Job job, Deadline deadline) {
    String name = job.order().table().leaseName();
    boolean queued = false;
    while (!job.isAborted()) {
      boolean willWait = !deadline.passed() && !turns.isClosed();
      Optional<HeldLease> lease =
          leases.acquire(name, willWait || queued ? deadline.elapsed() : null);
      if (lease.isPresent()) {
        return lease.get();
      }
      if (!willWait) {
        break;
      }
      queued = true;
      // Short loads are looked for closely, and the end of a long one is still seen at once.
      long poll =
          Math.max(
              SHORTEST_POLL_MILLIS,
              Math.min(LONGEST_POLL_MILLIS, deadline.elapsed().toMillis() / 8));
      job.pause(deadline.clamp(Duration.ofMillis(poll)));
    }
    if (queued) {
      leases.withdraw(name);
    }
    throw gaveUp(job);
  }

  /** Throws if a table is busy now, so that a caller who will not wait need not upload. */
  void refuseIfBusy(TableName table) {
    if (turns.head(table.leaseName()).isPresent() || leases.holder(table.leaseName()).isPresent()) {
      throw busy(table);
    }
  }

  /** Throws if a table is known to be busy without a word to the database. */
  void refuseIfKnownBusy(TableName table) {
    Optional<LeaseStore.Busy> known = leases.knownBusy(table.leaseName());
    if (known.isPresent()) {
      throw busy(table, known.get().remaining());
    }
  }

  /** Why a job's wait ended without its table. */
  RuntimeException gaveUp(Job job) {
    job.checkNotAborted();
    return turns.isClosed() ? Admission.stopping() : busy(job.order().table());
  }

  private Refusal busy(TableName table) {
    String name = table.leaseName();
    return busy(
        table,
        remainingHere(turns, name)
            .or(() -> leases.knownBusy(name).map(LeaseStore.Busy::remaining))
            .orElseGet(() -> database.control().get(session -> history.remaining(session, name))));
  }

  private static Refusal busy(TableName table, Duration remaining) {
    return new Refusal(
            Code.RESOURCE_LOCKED,
            "Another load holds " + table + ". Try again, or queue for it with lock_wait=SECONDS.")
        .retryAfter(remaining);
  }
}
