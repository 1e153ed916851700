package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.node.Log;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.function.Consumer;

/** What follows a load's end: its line in the log, and the record of a failure. */
public final class Endings {
  private static final Log LOG = Log.of(Endings.class);

  private final Database database;
  private final Records records;
  private final Blobs blobs;
  private final Redaction redaction;
  private final LoadStats stats;
  private final Consumer<Throwable> errors;

  /** {@code errors} hears of faults in Berth itself. */
  public Endings(
      Database database,
      Records records,
      Blobs blobs,
      Redaction redaction,
      LoadStats stats,
      Consumer<Throwable> errors) {
    this.database = database;
    this.records = records;
    this.blobs = blobs;
    this.redaction = redaction;
    this.stats = stats;
    this.errors = errors;
  }

  /** What a load's sender is told of its failure. */
  public Refusal explain(Job job, Throwable failure) {
    return explain(failure instanceof DatabaseException e ? redaction.of(e, job.order()) : failure);
  }

  /** What the caller is told of any failure. */
  public Refusal explain(Throwable failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    }
    if (failure instanceof DatabaseException e) {
      return e.refusal();
    }
    if (failure instanceof InDoubt e) {
      return e.refusal();
    }
    errors.accept(failure);
    return new Refusal(
        Code.INTERNAL_ERROR, "Berth failed unexpectedly. The node's log has the cause.", failure);
  }

  public void succeeded(Job job, Load load) {
    if (load.replayed() && job.identity().background()) {
      // Its sender was given its id, so the record stays and says that it was skipped.
      job.entry().seal();
      tryTo(() -> record(job, load));
      report(job, load);
    } else if (load.replayed()) {
      job.entry().seal();
      if (job.entry().state() != Entry.State.ABSENT) {
        tryTo(() -> database.control().run(session -> records.discard(session, job)));
      }
    } else {
      report(job, load);
    }
  }

  /** Records a load's failure for good, and returns what to tell its caller. */
  public Refusal failed(Job job, Refusal why) {
    if (job.order().dryRun()) {
      report(job, job.view(Status.FAILED, why.problem()));
      return why;
    }
    Refusal refusal = why.ofLoad(job.id());
    Load load = job.view(Status.FAILED, refusal.problem());
    if (why.code() == Code.DATABASE_UNAVAILABLE && !job.identity().background()) {
      // Writing would only make the caller wait again. The sweeper ends a record that is left.
      if (why.getCause() instanceof InDoubt) {
        LOG.warn("load=" + load.id() + " table=" + load.table() + " status=unknown");
      } else {
        report(job, load);
      }
      return refusal;
    }
    job.entry().seal();
    if (why.code().retryable() && job.entry().state() == Entry.State.ABSENT) {
      return why; // Turned away, not tried.
    }
    if (Commit.isCancellation(why)) {
      report(job, job.view(Status.CANCELLED, null));
      return refusal;
    }
    tryTo(() -> record(job, load));
    report(job, load);
    return refusal;
  }

  private void record(Job job, Load load) {
    if (database.control().get(session -> records.save(session, job, load))) {
      if (job.rejects().count() > 0) {
        database.reads().run(session -> job.rejects().store(session, blobs, job.id()));
      }
    }
  }

  private void report(Job job, Load load) {
    Duration time = Duration.between(job.identity().createdAt(), Job.now());
    if (!load.dryRun()) {
      stats.finished(load, time);
    }
    LOG.info(
        "load="
            + load.id()
            + " table="
            + load.table()
            + " mode="
            + load.mode()
            + (load.dryRun() ? " dry_run=true" : "")
            + " status="
            + load.status()
            + (load.error() == null ? "" : " code=" + load.error().code())
            + " rows="
            + load.rowsLoaded()
            + " rejected="
            + load.rowsRejected()
            + " bytes="
            + load.bytes()
            + " ms="
            + time.toMillis()
            + (load.tokenName() == null ? "" : " token=" + load.tokenName()));
  }

  private static void tryTo(Runnable bookkeeping) {
    try {
      bookkeeping.run();
    } catch (DatabaseException | Refusal e) {
      LOG.warn("The end of a load could not be recorded: " + e.getMessage());
    }
  }
}
