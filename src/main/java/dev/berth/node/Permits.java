package dev.berth.node;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A bound on how many of something run at once, of which each token gets a {@link FairShare}, and
 * which a stop can close and then wait to become idle. A null token is the node itself, or a caller
 * without one.
 */
public final class Permits {
  /** The answer to a request for a permit. */
  public enum Answer {
    GRANTED,
    EXHAUSTED,
    CLOSED
  }

  /** Not a record: two waiters of one token are not equal. */
  private static final class Waiter {
    private final @Nullable String token;

    Waiter(@Nullable String token) {
      this.token = token;
    }
  }

  private final int limit;
  private final FairShare share;
  private final Map<@Nullable String, Integer> held = new HashMap<>();
  private final List<Waiter> waiters = new ArrayList<>();
  private int taken;
  private boolean closed;

  public Permits(int limit, FairShare share) {
    this.limit = limit;
    // With only one permit, none can be held back for other tokens.
    this.share = limit > 1 ? share : FairShare.NONE;
  }

  public Answer take(@Nullable String token) {
    return take(token, Duration.ZERO);
  }

  /** Waits for a permit, first come first served among those whose share allows one. */
  public synchronized Answer take(@Nullable String token, Duration wait) {
    Deadline deadline = Deadline.after(wait);
    Waiter waiter = new Waiter(token);
    waiters.add(waiter);
    try {
      while (!closed && !isNext(waiter)) {
        if (deadline.passed() || !await(deadline)) {
          return Answer.EXHAUSTED;
        }
      }
      if (closed) {
        return Answer.CLOSED;
      }
      taken++;
      held.merge(token, 1, Integer::sum);
      return Answer.GRANTED;
    } finally {
      waiters.remove(waiter);
      notifyAll();
    }
  }

  public synchronized void giveBack(@Nullable String token) {
    taken--;
    held.computeIfPresent(token, (name, count) -> count > 1 ? count - 1 : null);
    notifyAll();
  }

  public synchronized int taken() {
    return taken;
  }

  public synchronized int waiting() {
    return waiters.size();
  }

  public int limit() {
    return limit;
  }

  /** Grants no more. */
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** Waits until every permit is back, or the time is up. */
  public synchronized void awaitIdle(Duration wait) {
    Deadline deadline = Deadline.after(wait);
    boolean interrupted = false;
    while (taken > 0 && !deadline.passed() && !interrupted) {
      interrupted = !await(deadline);
    }
  }

  private boolean isNext(Waiter waiter) {
    for (Waiter each : waiters) {
      if (share.allows(each.token, held.getOrDefault(each.token, 0), 1, limit - taken)) {
        return each == waiter;
      }
    }
    return false;
  }

  /** False if the thread was interrupted. */
  private boolean await(Deadline deadline) {
    try {
      TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
