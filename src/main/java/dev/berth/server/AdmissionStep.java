package dev.berth.server;

import dev.berth.api.Watchers;
import dev.berth.node.Chore;
import dev.berth.node.settings.Settings;
import dev.berth.task.ClaimScan;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;

/**
 * Claims background loads and supervises the chores, until the first step of a stop ends all new
 * work.
 */
@Dependent
class AdmissionStep {
  private final Engine engine;
  private final Doors doors;
  private final Watchers watchers;
  private final Supervisor supervisor;
  private final Chore claiming;

  @Inject
  AdmissionStep(
      Engine engine,
      Doors doors,
      Watchers watchers,
      Chores chores,
      Supervisor supervisor,
      Settings settings) {
    this.engine = engine;
    this.doors = doors;
    this.watchers = watchers;
    this.supervisor = supervisor;
    supervisor.start(settings.database().timeouts(), () -> Health.serves(engine.database));
    claiming =
        chores.every(
            ClaimScan.period(settings.task().recheck()), "claim scan", engine.claimScan::scan);
  }

  @PreDestroy
  void stop() {
    doors.loads().permits().close(); // From here on the node reports that it is not ready.
    doors.looks().permits().close();
    watchers.permits().close();
    engine.taskWorkers.close();
    claiming.stop();
    supervisor.stop();
  }
}
