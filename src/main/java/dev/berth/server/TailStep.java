package dev.berth.server;

import dev.berth.database.Pool;
import dev.berth.database.Replica;
import dev.berth.database.Watchdog;
import dev.berth.lease.Leases;
import dev.berth.lease.Transactions;
import dev.berth.load.Admission;
import dev.berth.load.RunningJobs;
import dev.berth.node.Chore;
import dev.berth.node.Deadline;
import dev.berth.node.StopDeadline;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the heartbeat and its kin, until the last step of a stop hands everything back. They stop
 * last because draining loads still need their leases renewed.
 */
@Dependent
class TailStep {
  private final Engine engine;
  private final Doors doors;
  private final StopDeadline deadline;
  private final List<Chore> work;
  private volatile @Nullable RuntimeException failure;

  @Inject
  TailStep(Engine engine, Doors doors, StopDeadline deadline, Chores chores) {
    this.engine = engine;
    this.doors = doors;
    this.deadline = deadline;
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
            chores.every(RunningJobs.PERIOD, "progress report", engine.running::publish));
  }

  private void checkPools() {
    if (engine.database.presence().isUp()) {
      Health.needed(engine.database).forEach(Pool::check);
    }
  }

  /** Makes a destruction of this bean throw if the tail failed, which the container would hide. */
  Runnable checked(Runnable destroy) {
    return () -> {
      destroy.run();
      if (failure != null) {
        throw failure;
      }
    };
  }

  @PreDestroy
  void stop() {
    try (engine) {
      work.forEach(Chore::stop);
      // Aborted loads answer their callers and free their tables by themselves, if they can.
      Deadline unwinding = Deadline.after(deadline.remaining().dividedBy(5));
      doors.loads().permits().awaitIdle(unwinding.remaining());
      engine.taskWorkers.awaitIdle(unwinding.remaining());
      if (engine.database.presence().isUp() || engine.leases.holdsAny()) {
        engine.leases.handBack(Admission.stopping());
        engine.database.control().run(engine.records::handBack);
      }
    } catch (RuntimeException e) {
      failure = e;
    }
  }
}
