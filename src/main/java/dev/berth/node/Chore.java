package dev.berth.node;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Work that repeats on a schedule, survives its own failures, and can be stopped and waited for.
 */
public final class Chore {
  private final Permits running = new Permits(1, FairShare.NONE);
  private final ScheduledFuture<?> schedule;

  public Chore(
      ScheduledExecutorService scheduler,
      Duration period,
      Runnable work,
      Consumer<RuntimeException> onFailure) {
    schedule =
        scheduler.scheduleWithFixedDelay(
            () -> runOnce(running, work, onFailure), 0, period.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Starts no further run. One that is under way goes on. */
  public void stop() {
    running.close();
    schedule.cancel(false);
  }

  /** Waits until a run that is under way has ended, or the time is up. */
  public void awaitIdle(Duration wait) {
    running.awaitIdle(wait);
  }

  private static void runOnce(
      Permits running, Runnable work, Consumer<RuntimeException> onFailure) {
    if (running.take(null) != Permits.Answer.GRANTED) {
      return;
    }
    try {
      work.run();
    } catch (RuntimeException e) {
      onFailure.accept(e);
    } catch (Error e) {
      // The scheduler would silently end the schedule, though the heap may be short only for now.
      onFailure.accept(new IllegalStateException(e));
    } finally {
      running.giveBack(null);
    }
  }
}
