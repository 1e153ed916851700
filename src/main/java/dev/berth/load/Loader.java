package dev.berth.load;

import dev.berth.lease.HeldLease;
import dev.berth.lease.Leases;
import dev.berth.node.Deadline;
import dev.berth.table.TableName;
import dev.berth.wire.Load;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Takes a job through its table's queue and lease, together with the small appends behind it. */
public final class Loader {
  /** How long a lease passes from job to job before other nodes get their chance. */
  private static final Duration SLICE = Duration.ofMillis(100);

  private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);

  private final Turns turns;
  private final Contention contention;
  private final Leases leases;
  private final Groups groups;
  private final LoadStats stats;
  private final Duration lockTimeout;

  /** {@code lockTimeout} bounds the wait for other clients' locks. */
  public Loader(
      Turns turns,
      Contention contention,
      Leases leases,
      Groups groups,
      LoadStats stats,
      Duration lockTimeout) {
    this.turns = turns;
    this.contention = contention;
    this.leases = leases;
    this.groups = groups;
    this.stats = stats;
    this.lockTimeout = lockTimeout;
  }

  /**
   * Returns once the load is durable and this node no longer holds the table for it.
   *
   * @param underLease runs once the job has its table and a connection, before anything is written
   */
  public Load load(Job job, Duration lockWait, Runnable underLease) {
    Deadline deadline = Deadline.after(lockWait);
    job.expectResult();
    switch (turns.await(job, deadline)) {
      case LEAD -> lead(job, deadline, underLease);
      case TAKEN_ALONG -> {}
      case TIMED_OUT -> throw contention.gaveUp(job);
    }
    return job.awaitResult();
  }

  /** Whether a request would join small appends that are passing briskly into this very table. */
  boolean wouldJoinGroup(Request request) {
    TableName table = request.table();
    return !Order.lockWait(request.options()).isZero()
        && Groups.fits(request.options(), request.length())
        && Keys.content(request).isEmpty()
        && turns.isMovingWithOnly(
            table.leaseName(),
            job -> Groups.fitsInto(table, job) && job.queuedFor().compareTo(SLICE) < 0);
  }

  private void lead(Job head, Deadline deadline, Runnable underLease) {
    HeldLease lease;
    try {
      lease = turns.inheritance(head).orElseGet(() -> contention.acquire(head, deadline));
    } catch (RuntimeException | Error e) {
      turns.pass(head);
      throw e;
    }
    head.progress().setRunning(true);
    List<Job> jobs = new ArrayList<>(List.of(head));
    if (Groups.fits(head)) {
      TableName table = head.order().table();
      jobs.addAll(turns.takeAlong(head, job -> Groups.fitsInto(table, job), Groups.LARGEST - 1));
    }
    jobs.forEach(job -> stats.waitedForTable(job.queuedFor()));
    Groups.Results results = run(jobs, lease, underLease);
    try {
      endTurn(head, lease, results.connection());
    } finally {
      // Only now, so that a caller who has its answer finds the table free.
      results.deliver();
    }
  }

  /** Jobs that had to give their connection up keep their table, and start again after a pause. */
  private Groups.Results run(List<Job> jobs, HeldLease lease, Runnable underLease) {
    Deadline patience = Deadline.after(lockTimeout);
    Groups.Results results = groups.run(jobs, lease, underLease);
    Duration pause = FIRST_PAUSE;
    while (!results.displaced().isEmpty() && !patience.passed()) {
      Job first = results.displaced().get(0);
      for (Deadline rest = Deadline.after(pause); !rest.passed() && !first.isAborted(); ) {
        first.pause(rest.remaining());
      }
      results.update(groups.run(results.displaced(), lease, () -> {}));
      pause = Deadline.shorter(pause.multipliedBy(2), LONGEST_PAUSE);
    }
    return results;
  }

  private void endTurn(Job head, HeldLease lease, Groups.Connection connection) {
    boolean fresh = !lease.hasEnded() && lease.heldFor().compareTo(SLICE) < 0;
    if (connection == Groups.Connection.SOUND && fresh && turns.bequeath(head, lease)) {
      return;
    }
    try {
      switch (connection) {
        case SOUND -> leases.release(lease);
        case CUT -> leases.revoke(lease);
        case LOST -> leases.revokeLater(lease);
      }
    } finally {
      turns.pass(head);
    }
  }
}
