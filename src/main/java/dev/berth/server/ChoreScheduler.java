package dev.berth.server;

import dev.berth.database.DatabaseException;
import dev.berth.node.Log;
import dev.berth.node.ScheduledChore;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;

/** Puts repeating work on the container's scheduler, which keeps firing while a node stops. */
@ApplicationScoped
public class ChoreScheduler {
  private static final Log LOG = Log.of(ChoreScheduler.class);

  @Resource ManagedScheduledExecutorService scheduler;
  @Inject ErrorReports errors;
  @Inject ChoreSupervisor supervisor;

  ScheduledChore every(Duration period, String name, Runnable work) {
    ScheduledChore chore =
        new ScheduledChore(scheduler, period, work, failure -> failed(name, failure));
    supervisor.add(name, chore);
    return chore;
  }

  /** Whether the server has begun to stop: the first sign is that its executors refuse new work. */
  boolean serverIsStopping() {
    try {
      scheduler.execute(() -> {});
      return false;
    } catch (RejectedExecutionException e) {
      return true;
    }
  }

  private void failed(String name, RuntimeException failure) {
    if (failure instanceof DatabaseException e && e.is(Code.DATABASE_UNAVAILABLE)) {
      return; // An outage is logged once, by the node's presence.
    }
    if (failure instanceof DatabaseException || failure instanceof Refusal) {
      LOG.warn("The " + name + " will try again: " + failure.getMessage());
    } else {
      errors.report(failure);
    }
  }
}
