package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.ledger.BlobStore;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.Payload;
import dev.berth.load.body.Spool;
import dev.berth.load.body.SpooledFile;
import dev.berth.node.Deadline;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.List;

/** What sets an attempt at a background load apart: it is claimed first, and may be tried again. */
public final class BackgroundAttempts {
  private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

  private final Database database;
  private final Ledger ledger;
  private final int mostAttempts;

  public BackgroundAttempts(Database database, Ledger ledger, int mostAttempts) {
    this.database = database;
    this.ledger = ledger;
    this.mostAttempts = mostAttempts;
  }

  /** How long to leave a load alone after its nth attempt met a passing fault. */
  public static Duration backoff(int attempt) {
    Duration doubled = FIRST_BACKOFF.multipliedBy(1L << Math.min(attempt - 1, 16));
    return Deadline.shorter(doubled, LONGEST_BACKOFF);
  }

  /** Under the lease: claims the load and fetches its body, unless this attempt has done so. */
  void claim(Attempt attempt) {
    if (attempt.recordState().isPresent()) {
      return;
    }
    LoadSpec spec = attempt.spec();
    if (!database.control().get(session -> ledger.loads().claim(session, spec, attempt.number()))) {
      throw new Refusal(
          Code.RESOURCE_LOCKED, "Another node has run this load, or it was cancelled.");
    }
    attempt.recordState().setPresent();
    if (attempt.number() > mostAttempts) {
      throw new Refusal(
          Code.CONFLICT,
          "This load was started %s times, and never finished: its node died or stopped. Send it again."
              .formatted(attempt.number() - 1));
    }
    fetch(attempt.payload(), spec.id());
  }

  private void fetch(Payload payload, String id) {
    Spool spool = payload.spool();
    for (byte[] part : ledger.blobs().parts(database.reads(), BlobStore.Content.BODY, id)) {
      spool.write(part, 0, part.length);
    }
    if (payload.files().isEmpty()) {
      payload.setFiles(List.of(new SpooledFile("", null, null, 0, payload.declaredLength())));
    }
    if (payload.files().stream()
        .anyMatch(file -> file.offset() + file.length() > spool.written())) {
      throw new Refusal(Code.CONFLICT, "The stored file of this load is gone. Send it again.");
    }
    spool.complete();
  }

  /** Returns whether the load is in its queue after this failure, rather than failed for good. */
  boolean requeue(Attempt attempt, Refusal why) {
    if (!attempt.recordState().isPresent()) {
      return true; // The table was busy, or another node was quicker: that is no attempt.
    }
    boolean stopping = why.code() == Code.SHUTTING_DOWN;
    if (!stopping && !(why.code().retryable() && attempt.number() < mostAttempts)) {
      return false;
    }
    Duration delay = stopping ? Duration.ZERO : backoff(attempt.number());
    attempt.recordState().seal();
    database
        .control()
        .run(
            session ->
                ledger
                    .loads()
                    .requeue(session, attempt.spec(), attempt.number(), why.problem(), delay));
    return true;
  }
}
