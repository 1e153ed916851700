package dev.berth.load;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.lease.FencedTransaction;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.util.List;

/** The end of a load's transaction: checks, fence, record and key, and then the commit. */
public final class Commit {
  private static final String CANCELLED = "This load was cancelled. Nothing was loaded.";

  private final Dialect dialect;
  private final Records records;
  private final History history;
  private final Keys keys;
  private final Blobs blobs;

  public Commit(Dialect dialect, Records records, History history, Keys keys, Blobs blobs) {
    this.dialect = dialect;
    this.records = records;
    this.history = history;
    this.keys = keys;
    this.blobs = blobs;
  }

  static Refusal cancelled() {
    return new Refusal(Code.CONFLICT, CANCELLED);
  }

  static boolean isCancellation(Refusal refusal) {
    return CANCELLED.equals(refusal.getMessage());
  }

  /** Commits the writes together, or rolls back a dry run. */
  List<Load> of(FencedTransaction transaction, List<Write> writes) {
    Session session = transaction.session();
    List<Job> jobs = writes.stream().map(Write::job).toList();
    // First, because it may take long, and the fence keeps the heartbeat from the lease's row.
    dialect.checkDeferredConstraints(session);
    List<Load> loads =
        writes.stream().map(write -> write.job().succeeded(write.outcome())).toList();
    if (loads.get(0).dryRun()) {
      transaction.rollback();
      return loads;
    }
    for (Job job : jobs) {
      job.rejects().store(session, blobs, job.id());
      job.entry().seal();
    }
    keys.remember(session, jobs, loads);
    transaction.fence();
    record(session, jobs, loads);
    for (Write write : writes) {
      write
          .largestIds()
          .forEach(
              (column, id) ->
                  dialect.advanceIdentity(session, write.job().order().table(), column, id));
    }
    session.checkNotAborted();
    try {
      transaction.commit();
      dialect.makeDurable(session);
    } catch (DatabaseException e) {
      // Any other error is the database's word that it rolled back.
      throw e.is(Code.DATABASE_UNAVAILABLE) ? new InDoubt(e) : e;
    } catch (Refusal abortedMeanwhile) {
      throw new InDoubt(abortedMeanwhile);
    }
    return loads;
  }

  /** Throws if a load that committed was overturned, because its new table's name was taken. */
  void confirm(Session session, Job job) {
    if (hasStatus(session, job, Status.FAILED)) {
      throw HiddenTables.nameTaken(job.order().table());
    }
  }

  private boolean hasStatus(Session session, Job job, Status status) {
    return history.find(session, job.id()).filter(s -> s.load().status() == status).isPresent();
  }

  private void record(Session session, List<Job> jobs, List<Load> loads) {
    try {
      if (!records.saveAll(session, jobs, loads)) {
        throw ended(session, jobs.get(0));
      }
    } catch (DatabaseException e) {
      // The key's unique index: a background load has taken the key since this one looked.
      throw e.is(Code.CONSTRAINT_VIOLATION) ? Keys.unfinished() : e;
    }
  }

  /** Why a job's record was finished by someone else. */
  Refusal ended(Session session, Job job) {
    return hasStatus(session, job, Status.CANCELLED)
        ? cancelled()
        : new Refusal(
            Code.RESOURCE_LOCKED,
            "This load was given up while its node stalled. Nothing was loaded. Try again.");
  }
}
