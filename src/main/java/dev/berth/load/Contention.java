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
  private static final Duration SHORTEST_POLL = Duration.ofMillis(2);
  private static final Duration LONGEST_POLL = Duration.ofMillis(25);

  /** A waiter that will be woken asks only to keep its place, and to notice a holder's death. */
  private static final Duration LONGEST_SLEEP = Duration.ofMillis(250);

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
    Deadline news = deadline;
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
      if (job.pause(deadline.clamp(nextLook(news.elapsed())))) {
        news = Deadline.after(Duration.ZERO);
      }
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

  /**
   * Soon after any news, since a lease that changes hands forgets who was next; then ever later.
   */
  private Duration nextLook(Duration sinceNews) {
    boolean listening = leases.listen(name -> turns.head(name).ifPresent(Job::wake));
    return Deadline.shorter(
        SHORTEST_POLL.plus(sinceNews.dividedBy(8)), listening ? LONGEST_SLEEP : LONGEST_POLL);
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
