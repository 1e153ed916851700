package dev.berth.node;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A bound on how many of something run at once, which a stop can close and wait out. */
public final class Permits {
  /** The answer to a request for a permit. */
  public enum Answer {
    GRANTED,
    EXHAUSTED,
    CLOSED
  }

  private final int limit;
  private int taken;
  private boolean closed;

  public Permits(int limit) {
    this.limit = limit;
  }

  public synchronized Answer take() {
    if (closed) {
      return Answer.CLOSED;
    }
    if (taken >= limit) {
      return Answer.EXHAUSTED;
    }
    taken++;
    return Answer.GRANTED;
  }

  public synchronized void giveBack() {
    if (--taken == 0) {
      notifyAll();
    }
  }

  public synchronized int taken() {
    return taken;
  }

  public int limit() {
    return limit;
  }

  /** Grants no more. */
  public synchronized void close() {
    closed = true;
  }

  public synchronized boolean isClosed() {
    return closed;
  }

  /** Waits until every permit is back, or the time is up. */
  public synchronized void awaitIdle(Duration wait) {
    Deadline deadline = Deadline.after(wait);
    try {
      while (taken > 0 && !deadline.passed()) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
