package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.ledger.LoadQueries;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.Loader;
import dev.berth.load.OutcomeRecorder;
import dev.berth.load.RunningLoads;
import dev.berth.load.attempt.Attempt;
import dev.berth.node.Log;
import dev.berth.table.TableName;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes one attempt at a background load from its record. */
public final class RunTask {
  private static final Log LOG = Log.of(RunTask.class);

  /** Long enough to get a turn between direct loads, short enough to free the worker for others. */
  private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

  private final Database database;
  private final LoadQueries queries;
  private final RunningLoads running;
  private final Loader loader;
  private final OutcomeRecorder outcomes;

  /** The load that was last left in each table's queue, so that it is logged once. */
  private final Map<TableName, String> leftByTable = new ConcurrentHashMap<>();

  public RunTask(
      Database database,
      LoadQueries queries,
      RunningLoads running,
      Loader loader,
      OutcomeRecorder outcomes) {
    this.database = database;
    this.queries = queries;
    this.running = running;
    this.loader = loader;
    this.outcomes = outcomes;
  }

  /** Says whether the load moved on, so that its table's next one is worth looking for at once. */
  public boolean run(String id) {
    LoadRecord record = database.control().get(session -> queries.find(session, id)).orElse(null);
    if (record == null || record.status().finished()) {
      return true;
    }
    if (!record.options().unknown().isEmpty()) {
      return leave(record.spec(), String.join(", ", record.options().unknown()));
    }
    Attempt attempt;
    try {
      attempt = running.open(record.spec(), record.attempts() + 1, record.bytes().total());
    } catch (Refusal refusal) {
      // The node that accepted the load could read this value, so it is a later version's.
      return leave(record.spec(), refusal.problem().detail());
    }
    try {
      attempt.setHashes(record.hashes());
      outcomes.record(attempt, () -> loader.run(attempt, LOCK_WAIT));
    } catch (Refusal recorded) {
      // The load has failed, or is back in its queue. Nobody is waiting to be told.
    } finally {
      running.close(attempt);
    }
    return attempt.recordState().isPresent();
  }

  /** Leaves a load at the head of its table's queue, where a node of a later version finds it. */
  private boolean leave(LoadSpec load, String unknown) {
    if (!load.id().equals(leftByTable.put(load.table(), load.id()))) {
      LOG.warn(
          "Load %s, and the background loads behind it, wait for a node of the version that accepted it. Upgrade this node, or cancel the load. This node does not know: %s"
              .formatted(load.id(), unknown));
    }
    return false;
  }
}
