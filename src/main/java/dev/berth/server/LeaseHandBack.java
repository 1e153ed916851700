package dev.berth.server;

import dev.berth.node.Deadline;
import dev.berth.node.StopDeadline;
import dev.berth.wire.Refusal;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** The last step of a stop: hands back all leases and background loads, and closes the database. */
@Dependent
class LeaseHandBack {
  private final Engine engine;
  private final AdmissionLimits limits;
  private final StopDeadline deadline;
  private final Heartbeats heartbeats;
  private volatile @Nullable RuntimeException failure;

  @Inject
  LeaseHandBack(
      Engine engine, AdmissionLimits limits, StopDeadline deadline, Heartbeats heartbeats) {
    this.engine = engine;
    this.limits = limits;
    this.deadline = deadline;
    this.heartbeats = heartbeats;
  }

  /** Makes a destruction of this bean throw if the step failed, which the container would hide. */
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
      heartbeats.stop();
      // Aborted loads answer their callers and free their tables by themselves, if they can.
      Deadline unwinding = Deadline.after(deadline.remaining().dividedBy(5));
      limits.loads().permits().awaitIdle(unwinding.remaining());
      engine.taskWorkers.awaitIdle(unwinding.remaining());
      if (engine.database.presence().isUp() || engine.leases.holdsAny()) {
        engine.leases.handBack(Refusal.stopping());
        engine.database.control().run(engine.ledger.loads()::requeueAll);
      }
    } catch (RuntimeException e) {
      failure = e;
    }
  }
}
