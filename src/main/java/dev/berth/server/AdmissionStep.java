package dev.berth.server;

import dev.berth.api.Watchers;
import dev.berth.node.ScheduledChore;
import dev.berth.node.settings.Settings;
import dev.berth.task.ClaimScan;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

/**
 * Claims background loads and supervises the chores. Its destruction is the first step of a stop,
 * which ends all new work.
 */
@Dependent
class AdmissionStep {
  private final Engine engine;
  private final AdmissionLimits limits;
  private final Watchers watchers;
  private final ChoreSupervisor supervisor;
  private final ScheduledChore claiming;

  @Inject
  AdmissionStep(
      Engine engine,
      AdmissionLimits limits,
      Watchers watchers,
      ChoreScheduler chores,
      ChoreSupervisor supervisor,
      Settings settings) {
    this.engine = engine;
    this.limits = limits;
    this.watchers = watchers;
    this.supervisor = supervisor;
    supervisor.start(settings.database().timeouts(), () -> Health.serves(engine.database));
    claiming =
        chores.every(
            ClaimScan.period(settings.task().recheck()), "claim scan", engine.claimScan::scan);
  }

  @PreDestroy
  void stop() {
    limits.loads().permits().close(); // From here on the node reports that it is not ready.
    limits.reads().permits().close();
    watchers.permits().close();
    engine.taskWorkers.close();
    claiming.stop();
    supervisor.stop();
  }
}
