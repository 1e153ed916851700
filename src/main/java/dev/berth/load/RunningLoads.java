package dev.berth.load;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.ledger.RecordState;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.attempt.Cancellation;
import dev.berth.load.body.Payload;
import dev.berth.load.body.Uploads;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The attempts on this node. It shows them to other nodes, and stops those that were cancelled. */
public final class RunningLoads {
  /** How often {@link #publish} is to be called. */
  public static final Duration PERIOD = Duration.ofMillis(500);

  /** How often a load that only waits for its table shows that it is still there. */
  public static final Duration WAITER_PERIOD = Duration.ofSeconds(2);

  /** A load that ends sooner is recorded only by its own commit. */
  private static final Duration QUICK = Duration.ofMillis(250);

  private final Database database;
  private final Ledger ledger;
  private final Uploads uploads;
  private final Map<String, Attempt> attempts = new ConcurrentHashMap<>();
  private long rounds;

  public RunningLoads(Database database, Ledger ledger, Uploads uploads) {
    this.database = database;
    this.ledger = ledger;
    this.uploads = uploads;
  }

  /** Makes an {@link Attempt} with an empty payload. The caller must {@link #close} it. */
  public Attempt open(List<LoadSpec> specs, int number, long length) {
    return open(specs, number, uploads.newPayload(specs.get(0).sender().tokenName(), length));
  }

  /** The same with a payload, which is closed too if the attempt cannot be made. */
  public Attempt open(List<LoadSpec> specs, int number, Payload payload) {
    try {
      Attempt attempt = new Attempt(specs, number, payload);
      attempts.put(attempt.spec().id(), attempt);
      return attempt;
    } catch (RuntimeException | Error e) {
      payload.close();
      throw e;
    }
  }

  public void close(Attempt attempt) {
    attempts.remove(attempt.spec().id(), attempt);
    attempt.close();
  }

  public boolean contains(String id) {
    return attempts.containsKey(id);
  }

  /**
   * Cancels a load, and the rest of its batch, on any node. One that runs elsewhere stops at its
   * node's next round.
   */
  public void cancel(String id) {
    LoadSpec first;
    try (Session session = database.control().open()) {
      first =
          ledger
              .queries()
              .find(session, id)
              .map(load -> ledger.queries().request(session, load).get(0).spec())
              .orElse(null);
      if (first == null
          || !ledger.loads().end(session, first.id(), first.batchId(), Status.CANCELLED, null)) {
        throw new Refusal(
            Code.CONFLICT, "Load " + id + " has finished, so it cannot be cancelled.");
      }
      database.dialect().makeDurable(session);
    }
    Attempt attempt = attempts.get(first.id());
    if (attempt != null) {
      attempt.cancellation().cancel(Cancellation.byUser());
    }
  }

  public void abortAll() {
    attempts.values().forEach(attempt -> attempt.cancellation().cancel(Refusal.stopping()));
    uploads.abortAll(Refusal.stopping());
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
        () -> ledger.loads().save(session, attempt.records(status, null), state))) {
      attempt.cancellation().cancel(Commit.endedElsewhere(session, ledger.queries(), attempt));
    }
  }
}
