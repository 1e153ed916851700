package dev.berth.server;

import dev.berth.node.ScheduledChore;
import dev.berth.node.StopDeadline;
import dev.berth.task.ArchiveSweeper;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;

/**
 * Runs the archive sweeper and the retention reaper. Stopping them is the second step of a stop.
 */
@Dependent
class HousekeepingStep {
  private final Engine engine;
  private final StopDeadline deadline;
  private final List<ScheduledChore> work;

  @Inject
  HousekeepingStep(Engine engine, StopDeadline deadline, ChoreScheduler chores) {
    this.engine = engine;
    this.deadline = deadline;
    work =
        List.of(
            chores.every(ArchiveSweeper.PERIOD, "archive sweeper", engine.sweeper::sweep),
            chores.every(engine.reaper.period(), "retention reaper", engine.reaper::reap));
  }

  @PreDestroy
  void stop() {
    engine.housekeeping.stop();
    work.forEach(ScheduledChore::stop);
    work.forEach(chore -> chore.awaitIdle(deadline.beforeReserve()));
  }
}
