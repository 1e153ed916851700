package dev.berth.server;

import dev.berth.node.Daemons;
import dev.berth.node.Deadline;
import dev.berth.node.Log;
import dev.berth.node.StopDeadline;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the steps of a stop once, in order, on one budget. If a step overruns, the next starts
 * without waiting for it.
 */
final class StopSequence {
  private static final Log LOG = Log.of(StopSequence.class);

  /** The part of the budget in which the log is written and the process ends. */
  private static final Duration EXIT = Duration.ofMillis(250);

  record Step(String name, Runnable work) {}

  private enum Result {
    DONE(""),
    LEFT_BEHIND(" (left behind)"),
    FAILED(" (failed)");

    private final String remark;

    Result(String remark) {
      this.remark = remark;
    }
  }

  private final StopDeadline deadline;
  private final List<Step> steps;
  private final Step lastStep;
  private @Nullable Boolean lastStepRan;

  StopSequence(StopDeadline deadline, List<Step> steps, Step lastStep) {
    this.deadline = deadline;
    this.steps = steps;
    this.lastStep = lastStep;
  }

  /**
   * Returns whether the last step succeeded. A second caller waits for the first, and gets the same
   * answer.
   */
  synchronized boolean run() {
    if (lastStepRan == null) {
      StringJoiner times = new StringJoiner(", ");
      for (Step step : steps) {
        run(step, deadline.beforeReserve(), times);
      }
      lastStepRan = run(lastStep, timeLeft(), times) == Result.DONE;
      LOG.info("Stopped in " + deadline.elapsed().toMillis() + " ms: " + times);
    }
    return lastStepRan;
  }

  /** What is left of the budget, less the time that ending the process takes. */
  Duration timeLeft() {
    Duration left = deadline.remaining();
    return left.minus(Deadline.shorter(left.dividedBy(4), EXIT));
  }

  private static Result run(Step step, Duration allowance, StringJoiner times) {
    Deadline clock = Deadline.after(allowance);
    FutureTask<Boolean> task = new FutureTask<>(step.work(), true);
    Daemons.thread("berth-stop-" + step.name(), task).start();
    Result result;
    try {
      task.get(clock.remaining().toNanos(), TimeUnit.NANOSECONDS);
      result = Result.DONE;
    } catch (TimeoutException e) {
      result = Result.LEFT_BEHIND;
    } catch (ExecutionException e) {
      LOG.warn("The stop's step " + step.name() + " failed: " + e.getCause());
      result = Result.FAILED;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      result = Result.LEFT_BEHIND;
    }
    times.add(step.name() + " " + clock.elapsed().toMillis() + " ms" + result.remark);
    return result;
  }
}
