package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.load.Blobs;
import dev.berth.load.Endings;
import dev.berth.load.History;
import dev.berth.load.Job;
import dev.berth.load.Loader;
import dev.berth.load.Records;
import dev.berth.load.RunningJobs;
import dev.berth.load.Stored;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One attempt at one background load: take its table, claim it, fetch its body, load it. */
public final class RunTask {
  /** What an attempt works with. */
  public record Parts(
      History history,
      Records records,
      Blobs blobs,
      RunningJobs running,
      Loader loader,
      Endings endings) {}

  private static final Log LOG = Log.of(RunTask.class);

  /** Long enough to get a turn between direct loads, short enough to free the worker for others. */
  private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

  private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

  private final Database database;
  private final Parts parts;
  private final int mostAttempts;

  /** The load that was last left in each table's queue, so that it is logged once. */
  private final Map<String, String> leftByTable = new ConcurrentHashMap<>();

  public RunTask(Database database, Parts parts, int mostAttempts) {
    this.database = database;
    this.parts = parts;
    this.mostAttempts = mostAttempts;
  }

  /** Says whether the load moved on, so that its table's next one is worth looking for at once. */
  public boolean run(String id) {
    Stored stored =
        database.control().get(session -> parts.history().find(session, id)).orElse(null);
    if (stored == null || stored.load().status().finished()) {
      return true;
    }
    Load load = stored.load();
    Job.Identity identity =
        new Job.Identity(
            id, load.table(), Instant.parse(load.createdAt()), true, load.attempts() + 1);
    if (!stored.unknownOptions().isEmpty()) {
      return leave(load, String.join(", ", stored.unknownOptions()));
    }
    Job job;
    try {
      job = parts.running().open(identity, stored.order(), load.bytes());
    } catch (Refusal refusal) {
      // The node that accepted the load could read this value, so it is a later version's.
      return leave(load, refusal.problem().detail());
    }
    try {
      job.setFingerprint(stored.fingerprint());
      job.setSha256(stored.sha256());
      parts.endings().succeeded(job, parts.loader().load(job, LOCK_WAIT, () -> start(job, load)));
    } catch (RuntimeException e) {
      if (job.isRecorded()) {
        stop(job, parts.endings().explain(job, e));
      } else if (e instanceof DatabaseException) {
        throw e;
      }
      // Otherwise the table was busy, or another node was quicker: that is no attempt.
    } finally {
      parts.running().close(job);
    }
    return job.isRecorded();
  }

  /** How long to leave a load alone after its nth attempt met a passing fault. */
  static Duration backoff(int attempt) {
    Duration doubled = FIRST_BACKOFF.multipliedBy(1L << Math.min(attempt - 1, 16));
    return Deadline.shorter(doubled, LONGEST_BACKOFF);
  }

  /** Leaves a load at the head of its table's queue, where a node of a later version finds it. */
  private boolean leave(Load load, String unknown) {
    if (!load.id().equals(leftByTable.put(load.table(), load.id()))) {
      LOG.warn(
          "Load %s, and the background loads behind it, wait for a node of the version that accepted it. Upgrade this node, or cancel the load. This node does not know: %s"
              .formatted(load.id(), unknown));
    }
    return false;
  }

  private void start(Job job, Load load) {
    if (!database.control().get(session -> parts.records().claim(session, job))) {
      throw new Refusal(
          Code.RESOURCE_LOCKED, "Another node has run this load, or it was cancelled.");
    }
    if (job.identity().attempt() > mostAttempts) {
      throw new Refusal(
          Code.CONFLICT,
          "This load was started %s times, and never finished: its node died or stopped. Send it again."
              .formatted(load.attempts()));
    }
    for (byte[] part : parts.blobs().parts(database.reads(), Blobs.Kind.BODY, job.id())) {
      job.spool().write(part, 0, part.length);
    }
    if (job.spool().written() != load.bytes()) {
      throw new Refusal(Code.CONFLICT, "The stored file of this load is gone. Send it again.");
    }
    job.spool().complete();
  }

  private void stop(Job job, Refusal why) {
    int attempt = job.identity().attempt();
    boolean handedBack = why.code() == Code.SHUTTING_DOWN;
    if (handedBack || (why.code().retryable() && attempt < mostAttempts)) {
      Duration delay = handedBack ? Duration.ZERO : backoff(attempt);
      database
          .control()
          .run(session -> parts.records().requeue(session, job, why.problem(), delay));
    } else {
      parts.endings().failed(job, why);
    }
  }
}
