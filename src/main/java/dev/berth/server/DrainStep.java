package dev.berth.server;

import dev.berth.api.Watchers;
import dev.berth.node.Deadline;
import dev.berth.node.ScheduledChore;
import dev.berth.node.StopDeadline;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;

/**
 * Broadcasts events to watchers. Its destruction is the third step of a stop, which lets running
 * work finish and aborts the rest.
 */
@Dependent
class DrainStep {
  /** The end of the drain, in which what is left is aborted. */
  private static final Duration ABORT = Duration.ofMillis(50);

  private final Engine engine;
  private final AdmissionLimits limits;
  private final Watchers watchers;
  private final StopDeadline deadline;
  private final ScheduledChore events;

  @Inject
  DrainStep(
      Engine engine,
      AdmissionLimits limits,
      Watchers watchers,
      StopDeadline deadline,
      ChoreScheduler chores) {
    this.engine = engine;
    this.limits = limits;
    this.watchers = watchers;
    this.deadline = deadline;
    events = chores.every(Watchers.PERIOD, "event feed", watchers::broadcast);
  }

  @PreDestroy
  void stop() {
    Deadline drain = Deadline.after(deadline.drain().minus(ABORT));
    // Queued loads are refused first: another node can serve them sooner.
    engine.queues.close();
    events.stop();
    watchers.close();
    limits.loads().permits().awaitIdle(drain.remaining());
    engine.taskWorkers.awaitIdle(drain.remaining());
    limits.reads().permits().awaitIdle(drain.remaining());
    watchers.permits().awaitIdle(drain.remaining());
    engine.running.abortAll();
  }
}
