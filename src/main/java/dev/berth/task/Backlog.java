package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.load.Idempotency;
import dev.berth.load.InDoubt;
import dev.berth.load.Intake;
import dev.berth.load.Request;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.Upload;
import dev.berth.wire.Code;
import dev.berth.wire.Status;
import java.io.InputStream;
import java.util.List;

/** Accepts background loads. */
public final class Backlog {
  private final Database database;
  private final Intake intake;
  private final Ledger ledger;
  private final Quota quota;
  private final Runnable onAccepted;

  public Backlog(
      Database database, Intake intake, Ledger ledger, Quota quota, Runnable onAccepted) {
    this.database = database;
    this.intake = intake;
    this.ledger = ledger;
    this.quota = quota;
    this.onAccepted = onAccepted;
  }

  /** Returns once the body and the record are durable. */
  public List<LoadRecord> accept(Request request, InputStream body) {
    String token = request.sender().tokenName();
    List<LoadRecord> records;
    try (Intake.Accepted accepted = intake.accept(request, true, false)) {
      Attempt attempt = accepted.attempt();
      if (accepted.earlier().isEmpty() && request.isLarge()) {
        quota.check(token, Math.max(0, request.leastLength()));
      }
      try (Upload upload = accepted.upload(body)) {
        upload.start();
        attempt.spool().size();
      }
      records =
          accepted.earlier().isPresent()
              ? accepted.earlier().get().replay(attempt)
              : quota.within(token, attempt.spool().size(), () -> store(accepted));
    }
    onAccepted.run();
    return records;
  }

  /**
   * The record comes last and commits by itself: a load exists only with its whole body, and no
   * transaction stays open for as long as a body takes.
   */
  private List<LoadRecord> store(Intake.Accepted accepted) {
    Attempt attempt = accepted.attempt();
    String id = attempt.spec().id();
    storeBody(attempt);
    List<LoadRecord> queued = attempt.records(Status.QUEUED, null);
    try (Session session = database.control().open()) {
      try {
        insert(session, queued);
        database.dialect().makeDurable(session);
        return queued;
      } catch (DatabaseException e) {
        if (!e.is(Code.CONSTRAINT_VIOLATION)) {
          throw e.is(Code.DATABASE_UNAVAILABLE) ? new InDoubt(e).refusal().ofLoad(id) : e;
        }
        ledger.blobs().abandonBody(session, id);
      }
    }
    // The same key has just been accepted elsewhere.
    return accepted.findEarlier().orElseThrow(Idempotency::unfinished).replay(attempt);
  }

  private void storeBody(Attempt attempt) {
    String id = attempt.spec().id();
    try {
      ledger.blobs().store(database.reads()::run, BlobStore.Kind.BODY, id, attempt.spool());
    } catch (DatabaseException e) {
      // A full database, above all, should get its space back soon.
      try {
        database.control().run(session -> ledger.blobs().abandonBody(session, id));
      } catch (DatabaseException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private void insert(Session session, List<LoadRecord> queued) {
    try {
      ledger.loads().insert(session, queued);
    } catch (DatabaseException e) {
      if (!queued.get(0).spec().key().ofContent() || !e.is(Code.CONSTRAINT_VIOLATION)) {
        throw e;
      }
      // Another record holds its content key. The content itself keeps it from loading twice.
      ledger.loads().insert(session, List.of(queued.get(0).withoutKeyHash()));
    }
  }
}
