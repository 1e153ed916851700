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
  private final Runnable onAccepted;

  public Backlog(
      Database database,
      Intake intake,
      Blobs blobs,
      Records records,
      Keys keys,
      Runnable onAccepted) {
    this.database = database;
    this.intake = intake;
    this.blobs = blobs;
    this.records = records;
    this.keys = keys;
    this.onAccepted = onAccepted;
  }

  /** Returns once the body and the record are durable. */
  public Load accept(Request request, InputStream body) {
    Load load = intake.receive(request, body, this::store);
    onAccepted.run();
    return load;
  }

  /**
   * The record comes last and commits by itself: a load exists only with its whole body, and no
   * transaction stays open for as long as a body takes.
   */
  private Load store(Job job) {
    blobs.store(database.reads()::run, Blobs.Kind.BODY, job.id(), job.spool());
    Load queued = job.view(Status.QUEUED, null);
    try (Session session = database.control().open()) {
      try {
        save(session, job, queued);
        database.dialect().makeDurable(session);
        return queued;
      } catch (DatabaseException e) {
        if (e.is(Code.CONSTRAINT_VIOLATION)) {
          // The same key has just been accepted elsewhere.
          return keys.earlier(session, job).orElseThrow(Keys::unfinished).replay(job);
        }
        throw e.is(Code.DATABASE_UNAVAILABLE) ? new InDoubt(e).refusal().ofLoad(job.id()) : e;
      }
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
