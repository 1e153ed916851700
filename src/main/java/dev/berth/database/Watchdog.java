package dev.berth.database;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/**
 * Ends a load whose database has stopped answering, which no driver does for a blocked write. A
 * slow call is not aborted, as long as the database, asked over another connection, reports that it
 * is working on it.
 */
public final class Watchdog {
  /** How often {@link #ask} and {@link #abortSilent} are to be called. */
  public static final Duration PERIOD = Duration.ofMillis(500);

  private final Locks locks;
  private final Duration patience;
  private final Executor executor;
  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();

  /** A session being watched, until this is closed. */
  public final class Watch implements AutoCloseable {
    private final Session session;
    private final LockKey lockKey;
    private volatile long vouchedAt = System.nanoTime();
    private long progress;

    private Watch(Session session, LockKey lockKey) {
      this.session = session;
      this.lockKey = lockKey;
    }

    private long silentNanos() {
      long now = System.nanoTime();
      return Math.min(now - session.waitingSince().orElse(now), now - vouchedAt);
    }

    @Override
    public void close() {
      watches.remove(this);
    }
  }

  /** Allows a silence of the validate timeout, and of the rounds that it takes to notice one. */
  public Watchdog(Locks locks, Duration validateTimeout, Executor executor) {
    this.locks = locks;
    this.patience = validateTimeout.plus(PERIOD.multipliedBy(4));
    this.executor = executor;
  }

  public Watch watch(Session session, LockKey lockKey) {
    Watch watch = new Watch(session, lockKey);
    watches.add(watch);
    return watch;
  }

  /** Asks the database about every call that is taking a while. May block. */
  public void ask(Session probe) {
    for (Watch watch : watches) {
      if (watch.silentNanos() >= PERIOD.toNanos()) {
        Locks.Activity activity = locks.activity(probe, watch.lockKey);
        // A backend that claims to be running but reads no streamed rows is frozen.
        boolean working =
            switch (activity.state()) {
              case IDLE -> false;
              case RUNNING -> !watch.session.isStreaming();
              case WAITING -> true;
            };
        if (working || activity.progress() > watch.progress) {
          watch.vouchedAt = System.nanoTime();
        }
        watch.progress = activity.progress();
      }
    }
  }

  /** Aborts the calls for which the database has shown no activity in time. Never blocks. */
  public void abortSilent() {
    for (Watch watch : watches) {
      if (watch.silentNanos() > patience.toNanos()) {
        watch.session.abort(
            DatabaseException.unavailable(
                "it has not answered for " + patience.toSeconds() + " s", null),
            executor);
      }
    }
  }
}
