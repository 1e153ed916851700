package dev.berth.lease;

import dev.berth.database.DatabaseException;
import dev.berth.database.Dialect;
import dev.berth.database.LockKey;
import dev.berth.database.Session;
import dev.berth.database.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A connection for the work under one or more leases. Its transactions can be found and ended by a
 * successor, are watched for a silent database, and commit only while every lease is held.
 */
public final class FencedTransaction implements AutoCloseable {
  /** A call that has taken this long is worth asking the database about. */
  private static final Duration SLOW = Duration.ofMillis(250);

  private final Transactions transactions;
  private final Dialect dialect;
  private final List<HeldLease> leases;

  /** The transaction carries the key of every lease, so any of them finds it. */
  private final LockKey lockKey;

  private final @Nullable String token;
  private final Session session;
  private final Watchdog.Watch watch;
  private final String stillHeld;
  private final @Nullable FencedTransaction main;
  private volatile @Nullable FencedTransaction spare;
  private volatile boolean pausedForLock;
  private boolean fenced;
  private boolean closed;

  FencedTransaction(
      Transactions transactions,
      List<HeldLease> leases,
      @Nullable String token,
      @Nullable FencedTransaction main) {
    this.transactions = transactions;
    this.main = main;
    this.dialect = transactions.database.dialect();
    this.leases = leases;
    this.lockKey = leases.get(0).grant().lockKey();
    this.token = token;
    this.stillHeld =
        "select 1 from berth_lease where name = ? and owner = ? and token = ? and expires_at > "
            + dialect.clock();
    session = transactions.database.loads().open();
    watch = transactions.watchdog.watch(session, lockKey);
  }

  public Session session() {
    return session;
  }

  /**
   * A second connection under the same leases, if other loads can do without it. Aborting either
   * aborts both, so that whatever the database still does for them ends with the lease.
   */
  public Optional<FencedTransaction> spareConnection() {
    if (!dialect.fillsInParallel()) {
      return Optional.empty();
    }
    try {
      Optional<FencedTransaction> second = transactions.spare(leases, token, this);
      spare = second.orElse(null);
      return second;
    } catch (DatabaseException e) {
      return Optional.empty(); // The database may allow Berth fewer connections than its pool.
    }
  }

  public void begin() {
    session.begin();
    leases.forEach(lease -> dialect.locks().lockTransaction(session, lease.grant().lockKey()));
    // A successor that took the lease before this lock was held could not end this transaction.
    checkHeld();
  }

  /** Throws unless every lease is still held. */
  public void checkHeld() {
    requireLease("");
  }

  /**
   * Locks each lease's row until the commit, where it still carries its grant. A plain read would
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
    session.abort(reason, transactions.executor);
    FencedTransaction second = spare;
    if (second != null) {
      second.abort(reason);
    }
  }

  /** Runs a pause between attempts at a lock, which counts as waiting for it. */
  public void pauseForLock(Runnable pause) {
    pausedForLock = true;
    try {
      pause.run();
    } finally {
      pausedForLock = false;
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
    if (closed) {
      return;
    }
    closed = true;
    session.tidy(this::rollback);
    // Even after an abort: the pool may lend this connection to another load, which a successor
    // would end if the lock were still held.
    for (HeldLease lease : leases) {
      session.tidy(() -> dialect.locks().unlockTransaction(session, lease.grant().lockKey()));
    }
    if (main == null) {
      leases.forEach(lease -> lease.whenEnded(null));
    }
    shareAbort();
    watch.close();
    session.close();
    transactions.closed(this, token);
  }

  boolean isSlow() {
    long now = System.nanoTime();
    return pausedForLock || now - session.waitingSince().orElse(now) > SLOW.toNanos();
  }

  /** Asks over another connection. */
  boolean waitsForLock(Session probe) {
    return !session.isAborted()
        && (pausedForLock || (isSlow() && dialect.locks().waitsForLock(probe, lockKey)));
  }

  /** Aborts the work and ends its transaction, which a cut connection leaves waiting. */
  void terminate(Session probe, RuntimeException reason) {
    abort(reason);
    // Not if it has closed meanwhile: the next load under this lease may hold the same lock key by
    // now.
    if (session.isAborted()) {
      dialect.locks().terminateHolders(probe, lockKey);
    }
  }

  private void requireLease(String locking) {
    for (HeldLease lease : leases) {
      Grant grant = lease.grant();
      if (!session.exists(stillHeld + locking, grant.name(), grant.owner(), grant.token())) {
        throw HeldLease.lost(grant);
      }
    }
  }
}
