package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.load.Blobs;
import dev.berth.load.InDoubt;
import dev.berth.load.Intake;
import dev.berth.load.Job;
import dev.berth.load.Keys;
import dev.berth.load.Records;
import dev.berth.load.Request;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.InputStream;

/** Accepts background loads. */
public final class Backlog {
  private final Database database;
  private final Intake intake;
  private final Blobs blobs;
  private final Records records;
  private final Keys keys;
  private final Quota quota;
  private final Runnable onAccepted;

  public Backlog(
      Database database,
      Intake intake,
      Blobs blobs,
      Records records,
      Keys keys,
      Quota quota,
      Runnable onAccepted) {
    this.database = database;
    this.intake = intake;
    this.blobs = blobs;
    this.records = records;
    this.keys = keys;
    this.quota = quota;
    this.onAccepted = onAccepted;
  }

  /** Returns once the body and the record are durable. */
  public Load accept(Request request, InputStream body) {
    String token = request.sender().tokenName();
    Load load =
        intake.receive(
            request,
            body,
            () -> quota.check(token, Math.max(0, request.leastLength())),
            job -> quota.within(token, job.spool().size(), () -> store(job)));
    onAccepted.run();
    return load;
  }

  /**
   * The record comes last and commits by itself: a load exists only with its whole body, and no
   * transaction stays open for as long as a body takes.
   */
  private Load store(Job job) {
    storeBody(job);
    Load queued = job.view(Status.QUEUED, null);
    try (Session session = database.control().open()) {
      try {
        save(session, job, queued);
        database.dialect().makeDurable(session);
        return queued;
      } catch (DatabaseException e) {
        if (e.is(Code.CONSTRAINT_VIOLATION)) {
          // The same key has just been accepted elsewhere.
          blobs.abandonBody(session, job.id());
          return keys.earlier(session, job).orElseThrow(Keys::unfinished).replay(job);
        }
        throw e.is(Code.DATABASE_UNAVAILABLE) ? new InDoubt(e).refusal().ofLoad(job.id()) : e;
      }
    }
  }

  private void storeBody(Job job) {
    try {
      blobs.store(database.reads()::run, Blobs.Kind.BODY, job.id(), job.spool());
    } catch (DatabaseException e) {
      // A full database, above all, should get its space back soon.
      try {
        database.control().run(session -> blobs.abandonBody(session, job.id()));
      } catch (DatabaseException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  private void save(Session session, Job job, Load queued) {
    try {
      records.save(session, job, queued);
    } catch (DatabaseException e) {
      if (!job.order().once() || !e.is(Code.CONSTRAINT_VIOLATION)) {
        throw e;
      }
      records.saveWithoutKey(session, job, queued);
    }
  }
}
