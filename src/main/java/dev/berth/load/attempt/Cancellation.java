package dev.berth.load.attempt;

import dev.berth.node.Deadline;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way to stop an attempt, from any thread: a user's request, the node's stop, a broken
 * upload. Whatever the attempt waits for listens here, and then throws the reason.
 */
public final class Cancellation {
  /** Closing it ends the listening. After that the listener is not called. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  /** The cause of the refusal of a load that a user has cancelled. */
  private static final class Requested extends Exception {
    Requested() {
      super(null, null, false, false);
    }
  }

  private final List<Consumer<RuntimeException>> listeners = new ArrayList<>();
  private volatile @Nullable RuntimeException reason;

  public static Refusal byUser() {
    return new Refusal(
        Code.CONFLICT, "This load was cancelled. Nothing was loaded.", new Requested());
  }

  public static boolean isByUser(Refusal refusal) {
    return refusal.getCause() instanceof Requested;
  }

  /** The first reason stands. */
  public synchronized void cancel(RuntimeException why) {
    if (reason == null) {
      reason = why;
      listeners.forEach(listener -> listener.accept(why));
      notifyAll();
    }
  }

  /** The listener must not block. It is called at once if the attempt is already cancelled. */
  public synchronized Registration onCancel(Consumer<RuntimeException> listener) {
    listeners.add(listener);
    if (reason != null) {
      listener.accept(reason);
    }
    return () -> remove(listener);
  }

  public boolean isCancelled() {
    return reason != null;
  }

  public void check() {
    RuntimeException why = reason;
    if (why != null) {
      throw why;
    }
  }

  /** Returns early once the attempt is cancelled. */
  public synchronized void sleep(Duration time) {
    Deadline end = Deadline.after(time);
    try {
      while (reason == null && !end.passed()) {
        TimeUnit.NANOSECONDS.timedWait(this, end.remaining().toNanos());
      }
    } catch (InterruptedException e) {
      interrupted();
    }
  }

  /** For a wait that was interrupted, which only the node's stop does. */
  public void interrupted() {
    Thread.currentThread().interrupt();
    cancel(Refusal.stopping());
  }

  private synchronized void remove(Consumer<RuntimeException> listener) {
    listeners.remove(listener);
  }
}
