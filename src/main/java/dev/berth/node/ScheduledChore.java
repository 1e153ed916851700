package dev.berth.node;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Work that repeats on a schedule, survives its own failures, and can be stopped and waited for. If
 * its scheduler drops it or a run hangs, {@link #supervise} starts it again.
 */
public final class ScheduledChore {
  /** How long past its time a run may begin before the schedule counts as lost. */
  private static final Duration LATE = Duration.ofSeconds(3);

  private static final ThreadLocal<Schedule> CURRENT = new ThreadLocal<>();

  private final Permits running = new Permits(Integer.MAX_VALUE, FairShare.NONE);
  private final ScheduledExecutorService scheduler;
  private final Duration period;
  private final Runnable work;
  private final Consumer<RuntimeException> onFailure;
  private Schedule schedule;
  private ScheduledFuture<?> future;

  /** Since the last sign of life. */
  private Duration silent = Duration.ZERO;

  /** Since the last sign of life, or the last restart. */
  private Duration waited = Duration.ZERO;

  private volatile boolean dead;

  /**
   * The runs since one start. A run that was abandoned by a restart no longer counts as progress.
   */
  private final class Schedule implements Runnable {
    private volatile boolean underWay;
    private volatile boolean moved;

    @Override
    public void run() {
      if (running.take(null) != Permits.Answer.GRANTED) {
        return;
      }
      try {
        underWay = true;
        CURRENT.set(this);
        work.run();
        moved = true;
      } catch (RuntimeException e) {
        moved = true;
        onFailure.accept(e);
      } catch (Error e) {
        // The scheduler would silently end the schedule, though the heap may be short only for now.
        moved = false;
        onFailure.accept(new IllegalStateException(e));
      } finally {
        underWay = false;
        running.giveBack(null);
        CURRENT.remove();
      }
    }
  }

  public ScheduledChore(
      ScheduledExecutorService scheduler,
      Duration period,
      Runnable work,
      Consumer<RuntimeException> onFailure) {
    this.scheduler = scheduler;
    this.period = period;
    this.work = work;
    this.onFailure = onFailure;
    schedule = new Schedule();
    future = start(schedule);
  }

  /** Shows that the run on this thread, if there is one, is slow rather than hung. */
  public static void progress() {
    Schedule current = CURRENT.get();
    if (current != null) {
      current.moved = true;
    }
  }

  /**
   * One round of supervision; says whether it started the chore again. Time is counted in rounds,
   * so that a pause of the whole process is not taken for a hang.
   *
   * @param patience how long a run may show no progress
   * @param excused whether a run that is under way has reason to wait
   */
  public synchronized boolean supervise(Duration round, Duration patience, boolean excused) {
    boolean underWay = schedule.underWay;
    if (running.isClosed() || schedule.moved || (underWay && excused)) {
      schedule.moved = false;
      silent = Duration.ZERO;
      waited = Duration.ZERO;
      dead = false;
      return false;
    }
    silent = silent.plus(round);
    waited = waited.plus(round);
    dead = silent.compareTo(period.plus(patience.multipliedBy(2))) > 0;
    if (waited.compareTo(period.plus(underWay ? patience : LATE)) <= 0) {
      return false;
    }
    waited = Duration.ZERO;
    future.cancel(true);
    schedule = new Schedule();
    future = start(schedule);
    return true;
  }

  /** Whether it has done nothing for twice the patience, though it was started again. */
  public boolean isDead() {
    return dead;
  }

  /** Starts no further run. One that is under way goes on. */
  public synchronized void stop() {
    running.close();
    future.cancel(false);
  }

  /** Waits until a run that is under way has ended, or the time is up. */
  public void awaitIdle(Duration wait) {
    running.awaitIdle(wait);
  }

  private ScheduledFuture<?> start(Schedule runs) {
    return scheduler.scheduleWithFixedDelay(runs, 0, period.toMillis(), TimeUnit.MILLISECONDS);
  }
}
