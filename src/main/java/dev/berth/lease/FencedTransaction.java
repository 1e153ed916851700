package dev.berth.lease;

import dev.berth.database.Database;
import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.Pool;
import dev.berth.database.Session;
import dev.berth.database.Watchdog;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A connection for the work under one lease. Its transactions can be found and ended by a
 * successor, are watched for a silent database, and commit only while the lease is held.
 */
public final class FencedTransaction implements AutoCloseable {
  private final Database database;
  private final Dialect dialect;
  private final Watchdog watchdog;
  private final HeldLease lease;
  private final Grant grant;
  private final Executor executor;
  private final Session session;
  private final Watchdog.Watch watch;
  private final String stillHeld;
  private final @Nullable FencedTransaction main;
  private volatile @Nullable FencedTransaction spare;
  private boolean fenced;

  public FencedTransaction(
      Database database, Watchdog watchdog, HeldLease lease, Executor executor) {
    this(database, watchdog, lease, executor, null);
    lease.whenEnded(this::abort);
  }

  private FencedTransaction(
      Database database,
      Watchdog watchdog,
      HeldLease lease,
      Executor executor,
      @Nullable FencedTransaction main) {
    this.database = database;
    this.watchdog = watchdog;
    this.main = main;
    this.dialect = database.dialect();
    this.lease = lease;
    this.grant = lease.grant();
    this.executor = executor;
    this.stillHeld =
        "select 1 from berth_lease where name = ? and owner = ? and token = ? and expires_at > "
            + dialect.clock();
    session = database.loads().open();
    watch = watchdog.watch(session, grant.mark());
  }

  public Session session() {
    return session;
  }

  /**
   * A second connection under the same lease, if other loads can do without it. Aborting either
   * aborts both, so that whatever the database still does for them ends with the lease.
   */
  public Optional<FencedTransaction> spareConnection() {
    Pool pool = database.loads();
    if (!dialect.fillsInParallel() || pool.inUse() >= pool.size() / 2) {
      return Optional.empty();
    }
    try {
      spare = new FencedTransaction(database, watchdog, lease, executor, this);
      return Optional.of(spare);
    } catch (DatabaseException e) {
      return Optional.empty(); // The database may allow Berth fewer connections than its pool.
    }
  }

  public void begin() {
    session.begin();
    dialect.locks().mark(session, grant.mark());
    // A successor that came before the mark could not end this transaction.
    checkHeld();
  }

  /** Throws unless the lease is still this grant's. */
  public void checkHeld() {
    requireLease("");
  }

  /**
   * Locks the lease's row until the commit, where it still carries this grant. A plain read would
   * let a successor in between.
   */
  public void fence() {
    requireLease(" for update");
    fenced = true;
  }

  public void commit() {
    if (!fenced) {
      throw new IllegalStateException("A load commits only behind its fence");
    }
    fenced = false;
    session.commit();
  }

  public void rollback() {
    fenced = false;
    session.rollback();
  }

  /** From any thread: stops the work, which then throws the reason. */
  public void abort(RuntimeException reason) {
    session.abort(reason, executor);
    FencedTransaction second = spare;
    if (second != null) {
      second.abort(reason);
    }
  }

  /** On a spare connection: if it or the main one has been aborted, aborts the other. */
  public void shareAbort() {
    if (main != null) {
      main.session.tidy(session::checkNotAborted);
      session.tidy(main.session::checkNotAborted);
    }
  }

  /** Rolls back what is open. A session that cannot do so is left aborted. */
  @Override
  public void close() {
    session.tidy(this::rollback);
    // Even after an abort: the pool may lend this connection to a load that the mark must not end.
    session.tidy(() -> dialect.locks().unmark(session, grant.mark()));
    if (main == null) {
      lease.whenEnded(null);
    }
    shareAbort();
    watch.close();
    session.close();
  }

  private void requireLease(String locking) {
    if (!session.exists(stillHeld + locking, grant.name(), grant.owner(), grant.token())) {
      throw HeldLease.lost(grant);
    }
  }
}
