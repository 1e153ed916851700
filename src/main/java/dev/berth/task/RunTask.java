package dev.berth.task;

import dev.berth.database.Database;
import dev.berth.database.Session;
import dev.berth.ledger.Ledger;
import dev.berth.ledger.LoadRecord;
import dev.berth.ledger.LoadSpec;
import dev.berth.load.Loader;
import dev.berth.load.OutcomeRecorder;
import dev.berth.load.RunningLoads;
import dev.berth.load.attempt.Attempt;
import dev.berth.load.body.SpooledFile;
import dev.berth.node.Log;
import dev.berth.table.TableName;
import dev.berth.wire.Json;
import dev.berth.wire.Refusal;
import dev.berth.wire.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes one attempt at a background load or batch, from its records. */
public final class RunTask {
  private static final Log LOG = Log.of(RunTask.class);

  /** Long enough to get a turn between direct loads, short enough to free the worker for others. */
  private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

  private final Database database;
  private final Ledger ledger;
  private final RunningLoads running;
  private final Loader loader;
  private final OutcomeRecorder outcomes;

  /** The load that was last left in each table's queue, so that it is logged once. */
  private final Map<TableName, String> leftByTable = new ConcurrentHashMap<>();

  public RunTask(
      Database database,
      Ledger ledger,
      RunningLoads running,
      Loader loader,
      OutcomeRecorder outcomes) {
    this.database = database;
    this.ledger = ledger;
    this.running = running;
    this.loader = loader;
    this.outcomes = outcomes;
  }

  /** Says whether the load moved on, so that its table's next one is worth looking for at once. */
  public boolean run(String id) {
    List<LoadRecord> records = database.control().get(session -> unfinished(session, id));
    if (records.isEmpty()) {
      return true;
    }
    LoadRecord record = records.get(0);
    List<String> unknown =
        records.stream().flatMap(each -> each.unknownOptions().stream()).toList();
    if (!unknown.isEmpty()) {
      return leave(record.spec(), String.join(", ", unknown));
    }
    Attempt attempt;
    try {
      attempt =
          running.open(
              records.stream().map(LoadRecord::spec).toList(),
              record.attempts() + 1,
              record.bytes().total());
    } catch (Refusal refusal) {
      // The node that accepted the load could read this value, so it is a later version's.
      return leave(record.spec(), refusal.problem().detail());
    }
    try {
      attempt.setHashes(record.hashes());
      if (record.hasManifest()) {
        attempt.payload().setFiles(files(record));
      }
      outcomes.record(attempt, () -> loader.run(attempt, LOCK_WAIT));
    } catch (Refusal recorded) {
      // The load has failed, or is back in its queue. Nobody is waiting to be told.
    } finally {
      running.close(attempt);
    }
    return attempt.recordState().isPresent();
  }

  /** The records of a load's request, or none if that has finished. */
  private List<LoadRecord> unfinished(Session session, String id) {
    List<LoadRecord> records =
        ledger
            .queries()
            .find(session, id)
            .map(load -> ledger.queries().request(session, load))
            .orElse(List.of());
    if (records.isEmpty() || !records.get(0).status().finished()) {
      return records;
    }
    LoadRecord first = records.get(0);
    if (first.spec().batchId() != null && first.status() != Status.SUCCEEDED) {
      // A crash came between the end of the batch's first record and that of the others.
      ledger
          .loads()
          .end(session, first.id(), first.spec().batchId(), first.status(), first.error());
    }
    return List.of();
  }

  /** Without its manifest, a body lists a file that it cannot hold, and so counts as gone. */
  private List<SpooledFile> files(LoadRecord first) {
    return database
        .reads()
        .get(session -> ledger.blobs().manifest(session, first.id()))
        .map(json -> Json.read(SpooledFile.Manifest.class, json).files())
        .orElse(List.of(new SpooledFile("", null, null, Long.MAX_VALUE, 0)));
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
