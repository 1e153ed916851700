package dev.berth.server;

import dev.berth.database.Database;
import dev.berth.database.Dialect;
import dev.berth.database.Watchdog;
import dev.berth.input.ReadLimits;
import dev.berth.input.Readers;
import dev.berth.lease.DatabaseLeaseStore;
import dev.berth.lease.LeaseStore;
import dev.berth.lease.Leases;
import dev.berth.lease.Transactions;
import dev.berth.lease.redis.RedisLeaseStore;
import dev.berth.lease.redis.Shards;
import dev.berth.load.Alteration;
import dev.berth.load.Blobs;
import dev.berth.load.Commit;
import dev.berth.load.Contention;
import dev.berth.load.Endings;
import dev.berth.load.Groups;
import dev.berth.load.HiddenTables;
import dev.berth.load.History;
import dev.berth.load.Intake;
import dev.berth.load.Keys;
import dev.berth.load.LoadStats;
import dev.berth.load.Loader;
import dev.berth.load.Pipeline;
import dev.berth.load.Records;
import dev.berth.load.Redaction;
import dev.berth.load.Rights;
import dev.berth.load.RunningJobs;
import dev.berth.load.SpoolSpace;
import dev.berth.load.Tables;
import dev.berth.load.Turns;
import dev.berth.node.FairShare;
import dev.berth.node.NodeId;
import dev.berth.node.Permits;
import dev.berth.node.Workers;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.node.settings.LimitSettings;
import dev.berth.node.settings.Settings;
import dev.berth.task.ArchiveSweeper;
import dev.berth.task.Backlog;
import dev.berth.task.ClaimScan;
import dev.berth.task.Housekeeping;
import dev.berth.task.Leftovers;
import dev.berth.task.Quota;
import dev.berth.task.RetentionReaper;
import dev.berth.task.RunTask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * All of a node below HTTP, wired by hand so that it runs without a container too. Nothing ticks
 * yet, but for the threads that tend Redis.
 */
public final class Engine implements AutoCloseable {
  public final NodeId node = NodeId.random();
  public final Workers workers = new Workers();
  public final Database database;
  public final FairShare share;
  public final Watchdog watchdog;
  public final Transactions transactions;
  public final Shards redis;
  public final Leases leases;
  public final Tables tables;
  public final History history;
  public final Records records;
  public final Blobs blobs;
  public final Turns turns;
  public final RunningJobs running;
  public final Endings endings;
  public final Intake intake;
  public final RunTask runTask;
  public final Permits taskWorkers;
  public final ClaimScan claimScan;
  public final Backlog backlog;
  public final Housekeeping housekeeping;
  public final ArchiveSweeper sweeper;
  public final RetentionReaper reaper;
  private final LeaseStore leaseStore;

  /**
   * Wires a node. It connects to no database until it is used.
   *
   * @param errors hears of faults in Berth itself
   */
  public Engine(
      Settings settings,
      Supplier<Duration> leaseDuration,
      Database.DataSources sources,
      LoadStats stats,
      Consumer<Throwable> errors) {
    DatabaseSettings db = settings.database();
    Path spool = settings.dataDir().resolve("spool");
    Dialect dialect = Dialects.of(db, sources);
    database = new Database(dialect, sources, db, node);
    watchdog = new Watchdog(dialect.locks(), db.timeouts().validate(), workers);

    share = FairShare.among(settings.tokens());
    turns = new Turns(settings.limits().queue(), share);
    redis = new Shards(settings.lease().redis());
    leaseStore = behindRedis(new DatabaseLeaseStore(database, node));
    leases = new Leases(leaseStore, node, leaseDuration, workers);
    transactions =
        new Transactions(
            database, watchdog, new Permits(db.poolSize(), share), db.timeouts().pool(), workers);

    tables = new Tables(database, settings.schemas());
    Rights rights = new Rights(settings.tokens(), tables::defaultSchema);
    history = new History(tables);
    records = new Records(database, node);
    blobs = new Blobs(dialect);
    Keys keys = new Keys(dialect, history);
    HiddenTables hiddenTables = new HiddenTables(dialect, records);
    Commit commit = new Commit(dialect, records, history, keys, blobs);
    Pipeline pipeline =
        new Pipeline(
            dialect,
            readers(settings.limits()),
            keys,
            hiddenTables,
            new Alteration(dialect, db.timeouts().lock()),
            rights,
            commit);
    Contention contention = new Contention(database, leases, turns, history);
    Loader loader =
        new Loader(
            turns,
            contention,
            leases,
            new Groups(transactions, pipeline, commit),
            stats,
            db.timeouts().lock());
    running = new RunningJobs(database, records, commit, new SpoolSpace(spool, share), workers);
    endings = new Endings(database, records, blobs, new Redaction(rights), stats, errors);
    intake =
        new Intake(
            database,
            new Intake.Parts(tables, keys, running, contention, loader, endings),
            workers,
            settings.limits().fileBytes());

    runTask =
        new RunTask(
            database,
            new RunTask.Parts(history, records, blobs, running, loader, endings),
            settings.task().attempts());
    // Background loads leave some connections to callers who are waiting for their answer.
    taskWorkers = new Permits(Math.max(1, db.poolSize() * 3 / 4), share);
    claimScan = new ClaimScan(database, runTask::run, taskWorkers, workers);
    backlog =
        new Backlog(
            database,
            intake,
            blobs,
            records,
            keys,
            new Quota(database, settings.task()),
            claimScan::scanSoon);

    housekeeping = new Housekeeping(leases);
    Leftovers leftovers =
        new Leftovers(
            database,
            new Leftovers.Parts(leases, transactions, hiddenTables, records, running),
            node,
            leaseDuration);
    sweeper = new ArchiveSweeper(database, housekeeping, leftovers, spool);
    reaper = new RetentionReaper(database, housekeeping, settings.retention());
  }

  @Override
  public void close() {
    try (workers;
        leaseStore) {
      database.close();
    }
  }

  private LeaseStore behindRedis(LeaseStore store) {
    return redis.members().isEmpty()
        ? store
        : new RedisLeaseStore(
            store,
            redis,
            database,
            node,
            name -> Contention.remainingHere(turns, name).orElse(Duration.ZERO));
  }

  /** Readers may take half of the heap between them. */
  private static Readers readers(LimitSettings limits) {
    return new Readers(
        new ReadLimits(limits.fileBytes(), limits.rowBytes(), limits.columns(), limits.jsonDepth()),
        Runtime.getRuntime().maxMemory() / 2);
  }
}
