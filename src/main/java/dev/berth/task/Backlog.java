package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.ledger.BlobStore;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.load.BatchIntake;
import dev.berth.load.BatchRequest;
import dev.berth.load.Idempotency;
import dev.berth.load.InDoubt;
import dev.berth.load.Intake;
import dev.berth.load.Request;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.BodySource;
import dev.berth.load.body.SpooledFile;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Status;
import java.util.List;

/** Accepts background loads. */
public final class Backlog {
  private final Database database;
  private final Intake intake;
  private final BatchIntake batches;
  private final Ledger ledger;
  private final Quota quota;
  private final Runnable onAccepted;

  public Backlog(
      Database database,
      Intake intake,
      BatchIntake batches,
      Ledger ledger,
      Quota quota,
      Runnable onAccepted) {
    this.database = database;
    this.intake = intake;
    this.batches = batches;
    this.ledger = ledger;
    this.quota = quota;
    this.onAccepted = onAccepted;
  }

  /** Returns once the body and the record are durable. */
  public List<LoadRecord> accept(Request request, BodySource body) {
    try (Intake.Accepted accepted = intake.accept(request, true, false)) {
      if (accepted.earlier().isEmpty() && request.isLarge()) {
        quota.check(request.sender().tokenName(), Math.max(0, request.leastLength()));
      }
      accepted.upload(request, body).receiveAll();
      return storeOrReplay(accepted);
    } finally {
      onAccepted.run();
    }
  }

  /** The same for a batch. */
  public List<LoadRecord> accept(BatchRequest request, BodySource body) {
    try (Intake.Accepted accepted = batches.accept(request, body, true)) {
      return storeOrReplay(accepted);
    } finally {
      onAccepted.run();
    }
  }

  private List<LoadRecord> storeOrReplay(Intake.Accepted accepted) {
    Attempt attempt = accepted.attempt();
    return accepted.earlier().isPresent()
        ? accepted.earlier().get().replay(attempt)
        : quota.within(
            attempt.spec().sender().tokenName(),
            attempt.parts().size(),
            attempt.spool().size(),
            () -> store(accepted));
  }

  /**
   * The record comes last and commits by itself: a load exists only with its whole body, and no
   * transaction stays open for as long as a body takes.
   */
  private List<LoadRecord> store(Intake.Accepted accepted) {
    Attempt attempt = accepted.attempt();
    String id = attempt.spec().id();
    boolean severalFiles = attempt.spec().batchId() != null || attempt.payload().files().size() > 1;
    storeBody(attempt, severalFiles);
    List<LoadRecord> queued =
        attempt.records(Status.QUEUED, null).stream()
            .map(record -> severalFiles ? record.withManifest() : record)
            .toList();
    try (Session session = database.control().open()) {
      try {
        insert(session, queued);
        database.dialect().makeDurable(session);
        return queued;
      } catch (DatabaseException e) {
        if (!e.is(Code.CONSTRAINT_VIOLATION)) {
          throw e.is(Code.DATABASE_UNAVAILABLE)
              ? new InDoubt(e).refusal().ofLoad(attempt.spec().requestId())
              : e;
        }
        ledger.blobs().abandonBody(session, id);
      }
    }
    // The same key has just been accepted elsewhere.
    return accepted.findEarlier().orElseThrow(Idempotency::unfinished).replay(attempt);
  }

  private void storeBody(Attempt attempt, boolean severalFiles) {
    String id = attempt.spec().id();
    try {
      ledger.blobs().store(database.reads()::run, BlobStore.Content.BODY, id, attempt.spool());
      if (severalFiles) {
        byte[] manifest = Json.write(new SpooledFile.Manifest(attempt.payload().files()));
        database.reads().run(session -> ledger.blobs().storeManifest(session, id, manifest));
      }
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
