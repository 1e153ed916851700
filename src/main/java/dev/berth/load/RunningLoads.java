package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.RecordState;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.body.SpoolSpace;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;

/** The attempts on this node. It shows them to other nodes, and stops those that were cancelled. */
public final class RunningLoads {
  /** How often {@link #publish} is to be called. */
  public static final Duration PERIOD = Duration.ofMillis(500);

  /** How often a load that only waits for its table shows that it is still there. */
  public static final Duration WAITER_PERIOD = Duration.ofSeconds(2);

  /** A load that ends sooner is recorded only by its own commit. */
  private static final Duration QUICK = Duration.ofMillis(250);

  /** Freeing a spool takes a millisecond for every 10 MB, which no caller need wait for. */
  private static final long LARGE_BYTES = 16 * 1024 * 1024;

  private final Database database;
  private final Ledger ledger;
  private final SpoolSpace spoolSpace;
  private final Executor executor;
  private final Map<String, Attempt> attempts = new ConcurrentHashMap<>();
  private long rounds;

  public RunningLoads(Database database, Ledger ledger, SpoolSpace spoolSpace, Executor executor) {
    this.database = database;
    this.ledger = ledger;
    this.spoolSpace = spoolSpace;
    this.executor = executor;
  }

  /** Makes an {@link Attempt}, which the caller must {@link #close}. */
  public Attempt open(LoadSpec spec, int number, long length) {
    Attempt attempt = new Attempt(spec, number, length, spoolSpace);
    attempts.put(spec.id(), attempt);
    return attempt;
  }

  public void close(Attempt attempt) {
    attempts.remove(attempt.spec().id(), attempt);
    if (attempt.spool().written() < LARGE_BYTES) {
      attempt.close();
      return;
    }
    try {
      executor.execute(attempt::close);
    } catch (RejectedExecutionException stopping) {
      attempt.close();
    }
  }

  public boolean contains(String id) {
    return attempts.containsKey(id);
  }

  /** Cancels a load on any node. One that runs elsewhere stops at its node's next round. */
  public void cancel(String id) {
    try (Session session = database.control().open()) {
      if (!ledger.loads().end(session, id, Status.CANCELLED, null)) {
        throw new Refusal(
            Code.CONFLICT, "Load " + id + " has finished, so it cannot be cancelled.");
      }
      database.dialect().makeDurable(session);
    }
    Attempt attempt = attempts.get(id);
    if (attempt != null) {
      attempt.cancellation().cancel(Cancellation.byUser());
    }
  }

  public void abortAll() {
    attempts.values().forEach(attempt -> attempt.cancellation().cancel(Refusal.stopping()));
  }

  /** Writes the progress of every attempt that lasts. */
  public void publish() {
    boolean waitersToo = ++rounds % WAITER_PERIOD.dividedBy(PERIOD) == 0;
    for (Attempt attempt : attempts.values()) {
      if (isShown(attempt) && (waitersToo || !isOnlyWaiting(attempt))) {
        database.control().run(session -> publish(session, attempt));
      }
    }
  }

  private static boolean isOnlyWaiting(Attempt attempt) {
    return attempt.recordState().isPresent()
        && attempt.spool().isComplete()
        && !attempt.isRunning();
  }

  private static boolean isShown(Attempt attempt) {
    LoadSpec spec = attempt.spec();
    return spec.background()
        ? attempt.recordState().isPresent()
        : !spec.dryRun() && spec.createdAt().plus(QUICK).isBefore(LoadRecord.now());
  }

  private void publish(Session session, Attempt attempt) {
    RecordState state = attempt.recordState();
    Status status = attempt.isRunning() ? Status.RUNNING : Status.QUEUED;
    if (!state.writeProgress(
        () -> ledger.loads().save(session, attempt.records(status, null).get(0), state))) {
      attempt.cancellation().cancel(Commit.endedElsewhere(session, ledger.queries(), attempt));
    }
  }
}
