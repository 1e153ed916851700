package dev.berth.server;

import dev.berth.node.Daemons;
import dev.berth.node.Log;
import dev.berth.node.ScheduledChore;
import dev.berth.node.settings.DatabaseSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Starts chores again that have died or hung. It has a thread of its own, because Liberty ends a
 * schedule for good when the heap runs out in its own code.
 */
final class ChoreSupervisor {
  private static final Log LOG = Log.of(ChoreSupervisor.class);
  private static final Duration ROUND = Duration.ofSeconds(1);

  private final Map<ScheduledChore, String> chores = new ConcurrentHashMap<>();
  private volatile boolean stopped;

  void add(String name, ScheduledChore chore) {
    chores.put(chore, name);
  }

  void start(DatabaseSettings.Timeouts timeouts, BooleanSupplier databaseServes) {
    // Longer than the sum of the timeouts that one database call can meet.
    Duration patience =
        timeouts.connect().plus(timeouts.pool()).plus(timeouts.validate().multipliedBy(2));
    Daemons.thread("berth-supervisor", () -> run(patience, databaseServes)).start();
  }

  void stop() {
    stopped = true;
  }

  /** The chores that still make no progress after a restart. */
  List<String> dead() {
    return chores.entrySet().stream()
        .filter(each -> each.getKey().isDead())
        .map(Map.Entry::getValue)
        .sorted()
        .toList();
  }

  private void run(Duration patience, BooleanSupplier databaseServes) {
    while (!stopped) {
      try {
        boolean excused = !databaseServes.getAsBoolean();
        chores.forEach((chore, name) -> supervise(name, chore, patience, excused));
      } catch (Error e) {
        // Out of memory, so even logging would fail. The next round tries again.
      }
      try {
        Thread.sleep(ROUND.toMillis());
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private static void supervise(
      String name, ScheduledChore chore, Duration patience, boolean excused) {
    try {
      if (chore.supervise(ROUND, patience, excused)) {
        LOG.warn("The " + name + " had stopped, and has been started again");
      }
    } catch (RuntimeException e) {
      LOG.warn("The " + name + " has stopped, and cannot be started again: " + e);
    }
  }
}
