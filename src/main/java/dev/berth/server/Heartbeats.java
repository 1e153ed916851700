package dev.berth.server;

import dev.berth.database.Pool;
import dev.berth.database.Replica;
import dev.berth.database.Watchdog;
import dev.berth.lease.Leases;
import dev.berth.lease.Transactions;
import dev.berth.load.RunningLoads;
import dev.berth.node.ScheduledChore;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;

/**
 * Starts the periodic work that running loads depend on: lease renewal, progress reports and the
 * checks of the database. {@link LeaseHandBack} stops it, because draining loads still need it.
 */
@Dependent
class Heartbeats {
  private final Engine engine;
  private final List<ScheduledChore> work;

  @Inject
  Heartbeats(Engine engine, ChoreScheduler chores) {
    this.engine = engine;
    // Separate chores, because all but the watchdog can block on a silent database.
    work =
        List.of(
            chores.every(
                Watchdog.PERIOD,
                "presence check",
                () -> engine.database.presence().check(engine.watchdog::ask)),
            chores.every(Watchdog.PERIOD, "watchdog", engine.watchdog::abortSilent),
            chores.every(
                Replica.PERIOD,
                "replica check",
                () -> engine.database.replica().ifPresent(Replica::check)),
            chores.every(Transactions.PERIOD, "pool check", engine.transactions::makeRoom),
            chores.every(Pool.PERIOD, "readiness check", this::checkPools),
            chores.every(Leases.TICK, "heartbeat", engine.leases::heartbeat),
            chores.every(RunningLoads.PERIOD, "progress report", engine.running::publish));
  }

  void stop() {
    work.forEach(ScheduledChore::stop);
  }

  private void checkPools() {
    if (engine.database.presence().isUp()) {
      Health.needed(engine.database).forEach(Pool::check);
    }
  }
}
