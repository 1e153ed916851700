package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.ledger.UnfinishedLoads;
import dev.berth.ledger.UnfinishedLoads.Head;
import dev.berth.node.Deadline;
import dev.berth.node.Permits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/**
 * Finds the oldest unfinished background load of each table, and gives it a worker. The table's
 * lease is the claim, so a load that a dead node was running is found like any other.
 */
public final class ClaimScan {
  /** Often enough that a dead node's load is taken over within seconds. */
  private static final Duration PERIOD = Duration.ofSeconds(1);

  private final Database database;
  private final Predicate<String> runTask;
  private final Executor executor;
  private final Permits workers;
  private final UnfinishedLoads unfinished;
  private final AtomicBoolean scanWanted = new AtomicBoolean();

  /** The tables that have a worker here. */
  private final Set<String> busy = new HashSet<>();

  /** When each waiting table last had one, so that busy tables cannot keep them all. */
  private final Map<String, Long> lastTurn = new HashMap<>();

  private long turns;

  /** {@code runTask} makes one attempt at a load, by its id, and says whether it moved on. */
  public ClaimScan(
      Database database,
      UnfinishedLoads unfinished,
      Predicate<String> runTask,
      Permits workers,
      Executor executor) {
    this.database = database;
    this.runTask = runTask;
    this.workers = workers;
    this.executor = executor;
    this.unfinished = unfinished;
  }

  public static Duration period(Duration recheck) {
    return Deadline.shorter(recheck, PERIOD);
  }

  public void scan() {
    if (!workers.isClosed()) {
      hand(database.control().get(unfinished::heads));
    }
  }

  /** Scans without waiting for the next round. Requests that pile up share one scan. */
  public void scanSoon() {
    if (!workers.isClosed() && scanWanted.compareAndSet(false, true)) {
      executor.execute(
          () -> {
            scanWanted.set(false);
            try {
              scan();
            } catch (DatabaseException e) {
              // The next round tries again.
            }
          });
    }
  }

  private synchronized void hand(List<Head> found) {
    lastTurn.keySet().retainAll(new HashSet<>(found.stream().map(Head::leaseName).toList()));
    List<Head> waiting = new ArrayList<>(found);
    waiting.removeIf(head -> busy.contains(head.leaseName()));
    waiting.sort(Comparator.comparingLong(head -> lastTurn.getOrDefault(head.leaseName(), 0L)));
    for (Head head : waiting) {
      if (workers.take(head.token()) != Permits.Answer.GRANTED) {
        continue;
      }
      busy.add(head.leaseName());
      lastTurn.put(head.leaseName(), ++turns);
      executor.execute(() -> work(head));
    }
  }

  private void work(Head head) {
    boolean movedOn = false;
    try {
      movedOn = runTask.test(head.id());
    } catch (DatabaseException e) {
      // The record stays as it is, and a later round finds it.
    } finally {
      synchronized (this) {
        busy.remove(head.leaseName());
      }
      workers.giveBack(head.token());
    }
    if (movedOn) {
      scanSoon();
    }
  }
}
