package dev.berth.server;

import dev.berth.access.Redaction;
import dev.berth.access.Rights;
import dev.berth.catalog.Tables;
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
import dev.berth.ledger.Ledger;
import dev.berth.load.BackgroundAttempts;
import dev.berth.load.BatchIntake;
import dev.berth.load.Commit;
import dev.berth.load.DirectLoads;
import dev.berth.load.Failures;
import dev.berth.load.GroupCommit;
import dev.berth.load.Idempotency;
import dev.berth.load.Intake;
import dev.berth.load.LoadStats;
import dev.berth.load.Loader;
import dev.berth.load.OutcomeRecorder;
import dev.berth.load.Pipeline;
import dev.berth.load.RunningLoads;
import dev.berth.load.body.SpoolSpace;
import dev.berth.load.body.Uploads;
import dev.berth.load.queue.LeaseWaiter;
import dev.berth.load.queue.TableQueues;
import dev.berth.load.write.Alteration;
import dev.berth.load.write.HiddenTables;
import dev.berth.load.write.TableWriter;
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
  public final Ledger ledger;
  public final TableQueues queues;
  public final RunningLoads running;
  public final Failures failures;
  public final DirectLoads directLoads;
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
    queues = new TableQueues(settings.limits().queue(), share);
    redis = new Shards(settings.lease().redis());
    leaseStore = behindRedis(new DatabaseLeaseStore(database, node));
    leases = new Leases(leaseStore, node, leaseDuration, workers);
    transactions =
        new Transactions(
            database, watchdog, new Permits(db.poolSize(), share), db.timeouts().pool(), workers);

    tables = new Tables(database, settings.schemas());
    Rights rights = new Rights(settings.tokens(), tables::defaultSchema);
    ledger = Ledger.in(database, tables, node);
    Idempotency idempotency = new Idempotency(ledger);
    HiddenTables hiddenTables = new HiddenTables(dialect, ledger);
    Alteration alteration = new Alteration(dialect, db.timeouts().lock());
    Readers readers = readers(settings.limits());
    TableWriter writer = new TableWriter(dialect, readers, rights, hiddenTables, alteration);
    Pipeline pipeline = new Pipeline(writer, idempotency, new Commit(dialect, ledger));
    BackgroundAttempts background =
        new BackgroundAttempts(database, ledger, settings.task().attempts());
    GroupCommit groupCommit =
        new GroupCommit(transactions, pipeline, background, db.timeouts().lock());
    LeaseWaiter waiter = new LeaseWaiter(database, leases, queues, ledger.unfinished());
    Loader loader = new Loader(queues, waiter, groupCommit, stats);

    Uploads uploads =
        new Uploads(new SpoolSpace(spool, share), workers, settings.limits().fileBytes());
    running = new RunningLoads(database, ledger, uploads);
    failures = new Failures(new Redaction(rights), errors);
    OutcomeRecorder outcomes = new OutcomeRecorder(database, ledger, background, failures, stats);
    Intake intake = new Intake(database, tables, idempotency, running, uploads);
    BatchIntake batches = new BatchIntake(database, tables, readers, uploads, intake);
    directLoads = new DirectLoads(intake, batches, waiter, loader, outcomes);

    runTask = new RunTask(database, ledger, running, loader, outcomes);
    // Background loads leave some connections to callers who are waiting for their answer.
    taskWorkers = new Permits(Math.max(1, db.poolSize() * 3 / 4), share);
    claimScan = new ClaimScan(database, ledger.unfinished(), runTask::run, taskWorkers, workers);
    Quota quota = new Quota(database, ledger.unfinished(), settings.task());
    backlog = new Backlog(database, intake, batches, ledger, quota, claimScan::scanSoon);

    housekeeping = new Housekeeping(leases);
    Leftovers leftovers =
        new Leftovers(database, ledger, leases, transactions, hiddenTables, running);
    sweeper = new ArchiveSweeper(database, ledger.blobs(), housekeeping, leftovers, spool);
    reaper = new RetentionReaper(database, ledger.loads(), housekeeping, settings.retention());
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
            store, redis, database, node, name -> queues.remaining(name).orElse(Duration.ZERO));
  }

  /** Readers may take half of the heap between them. */
  private static Readers readers(LimitSettings limits) {
    return new Readers(
        new ReadLimits(limits.fileBytes(), limits.rowBytes(), limits.columns(), limits.jsonDepth()),
        Runtime.getRuntime().maxMemory() / 2);
  }
}
