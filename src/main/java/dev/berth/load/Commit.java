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
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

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
    commit(transaction);
    return afterCommit(
        () -> {
          dialect.makeDurable(session);
          return loads;
        });
  }

  /**
   * Gives a committed load's new table its name. Throws if the load was overturned, because the
   * name was taken.
   *
   * @param settle renames or drops the hidden tables, and says whether there were any
   */
  void publish(Session session, Job job, BooleanSupplier settle) {
    boolean overturned =
        afterCommit(
            () -> {
              if (!settle.getAsBoolean() || job.order().dryRun()) {
                return false;
              }
              dialect.makeDurable(session);
              return hasStatus(session, job, Status.FAILED);
            });
    if (overturned) {
      throw HiddenTables.nameTaken(job.order().table());
    }
  }

  private static void commit(FencedTransaction transaction) {
    try {
      transaction.commit();
    } catch (RuntimeException | Error e) {
      // Only the database's own answer shows that it rolled back. An abort's reason is not that.
      if (e instanceof DatabaseException answer
          && !answer.is(Code.DATABASE_UNAVAILABLE)
          && !transaction.session().isAborted()) {
        throw answer;
      }
      throw new InDoubt(e);
    }
  }

  /** Whatever fails once the rows are in, the load must not be called refused, nor be run again. */
  private static <T> T afterCommit(Supplier<T> step) {
    try {
      return step.get();
    } catch (RuntimeException | Error e) {
      throw new InDoubt(e);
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
