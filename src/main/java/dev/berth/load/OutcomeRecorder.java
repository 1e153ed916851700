package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.attempt.Part;
import dev.berth.node.Log;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** What follows an attempt's end: its line in the log, and the record of a failure. */
public final class OutcomeRecorder {
  private static final Log LOG = Log.of(OutcomeRecorder.class);

  private final Database database;
  private final Ledger ledger;
  private final BackgroundAttempts background;
  private final Failures failures;
  private final LoadStats stats;

  public OutcomeRecorder(
      Database database,
      Ledger ledger,
      BackgroundAttempts background,
      Failures failures,
      LoadStats stats) {
    this.database = database;
    this.ledger = ledger;
    this.background = background;
    this.failures = failures;
    this.stats = stats;
  }

  /**
   * Runs an attempt, and records how it ended.
   *
   * @throws Refusal what its sender is to be told of any failure
   */
  public List<LoadRecord> record(Attempt attempt, Supplier<List<LoadRecord>> run) {
    List<LoadRecord> records;
    try {
      records = run.get();
    } catch (RuntimeException e) {
      Refusal why = failures.explain(attempt, e);
      throw attempt.spec().background() && background.requeue(attempt, why)
          ? why
          : failed(attempt, why);
    }
    succeeded(attempt, records);
    return records;
  }

  private void succeeded(Attempt attempt, List<LoadRecord> records) {
    if (!records.get(0).replayed()) {
      report(records);
      return;
    }
    attempt.recordState().seal();
    if (attempt.spec().background()) {
      // Its sender was given its id, so the record stays and says that it was skipped.
      tryTo(() -> save(attempt, records));
      report(records);
    } else if (!attempt.recordState().isAbsent()) {
      tryTo(
          () ->
              database
                  .control()
                  .run(
                      session ->
                          ledger.loads().discard(session, attempt.spec(), attempt.number())));
    }
  }

  /** Records a failure for good, and returns what to tell the sender. */
  private Refusal failed(Attempt attempt, Refusal why) {
    LoadSpec spec = attempt.spec();
    if (spec.dryRun()) {
      report(attempt.records(Status.FAILED, why.problem()));
      return why;
    }
    Refusal refusal = why.ofLoad(spec.requestId());
    List<LoadRecord> records = attempt.records(Status.FAILED, refusal.problem());
    if (why.code() == Code.DATABASE_UNAVAILABLE && !spec.background()) {
      // Writing would only make the caller wait again. The sweeper ends a record that is left.
      if (why.getCause() instanceof InDoubt) {
        records.forEach(record -> LOG.warn(subject(record.spec()) + " status=unknown"));
      } else {
        report(records);
      }
      return refusal;
    }
    attempt.recordState().seal();
    if (why.code().retryable() && attempt.recordState().isAbsent()) {
      return why; // It was turned away before it was tried.
    }
    if (Cancellation.isByUser(why)) {
      report(attempt.records(Status.CANCELLED, null));
      return refusal;
    }
    tryTo(() -> save(attempt, records));
    report(records);
    return refusal;
  }

  private void save(Attempt attempt, List<LoadRecord> records) {
    if (database
        .control()
        .get(session -> ledger.loads().save(session, records, attempt.recordState()))) {
      for (Part part : attempt.parts()) {
        if (part.rejects().count() > 0) {
          database
              .reads()
              .run(session -> part.rejects().store(session, ledger.blobs(), part.spec().id()));
        }
      }
    }
  }

  private void report(List<LoadRecord> records) {
    for (LoadRecord record : records) {
      Duration time = Duration.between(record.spec().createdAt(), LoadRecord.now());
      Load load = record.toLoad();
      if (!load.dryRun()) {
        stats.finished(load, time);
      }
      LOG.info(
          subject(record.spec())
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
  }

  private static String subject(LoadSpec spec) {
    return "load="
        + spec.id()
        + (spec.batchId() == null ? "" : " batch=" + spec.batchId())
        + " table="
        + spec.tableLabel();
  }

  private static void tryTo(Runnable bookkeeping) {
    try {
      bookkeeping.run();
    } catch (DatabaseException | Refusal e) {
      LOG.warn("The end of a load could not be recorded: " + e.getMessage());
    }
  }
}
