package dev.berth.lease;

import dev.berth.database.Database;
import dev.berth.database.Dialect;
import dev.berth.database.Session;
import dev.berth.database.Watchdog;
import java.util.concurrent.Executor;

/**
 * A connection for the work under one lease. Its transactions can be found and ended by a
 * successor, are watched for a silent database, and commit only while the lease is held.
 */
public final class FencedTransaction implements AutoCloseable {
  private final Dialect dialect;
  private final HeldLease lease;
  private final Grant grant;
  private final Executor executor;
  private final Session session;
  private final Watchdog.Watch watch;
  private final String stillHeld;
  private boolean fenced;

  public FencedTransaction(
      Database database, Watchdog watchdog, HeldLease lease, Executor executor) {
    this.dialect = database.dialect();
    this.lease = lease;
    this.grant = lease.grant();
    this.executor = executor;
    this.stillHeld =
        "select 1 from berth_lease where name = ? and owner = ? and token = ? and expires_at > "
            + dialect.clock();
    session = database.loads().open();
    watch = watchdog.watch(session, grant.mark());
    lease.whenEnded(this::abort);
  }

  public Session session() {
    return session;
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
  }

  /** Rolls back what is open. A session that cannot do so is left aborted. */
  @Override
  public void close() {
    session.tidy(this::rollback);
    // Even after an abort: the pool may lend this connection to a load that the mark must not end.
    session.tidy(() -> dialect.locks().unmark(session, grant.mark()));
    lease.whenEnded(null);
    watch.close();
    session.close();
  }

  private void requireLease(String locking) {
    if (!session.exists(stillHeld + locking, grant.name(), grant.owner(), grant.token())) {
      throw HeldLease.lost(grant);
    }
  }
}
