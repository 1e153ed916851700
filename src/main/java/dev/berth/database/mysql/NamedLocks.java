package dev.berth.database.mysql;

import dev.berth.database.DatabaseException;
import dev.berth.database.LockKey;
import dev.berth.database.Locks;
import dev.berth.database.Session;
import dev.berth.node.Deadline;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.wire.Code;

/** {@link Locks} by {@code GET_LOCK}. They belong to a connection, and outlive its transactions. */
final class NamedLocks implements Locks {
  /**
   * What a load needs, whatever the server's defaults. Each product reads its own kind of comment
   * and skips the other's. The longer sort length tells any two indexable keys apart.
   */
  private static final String SETTINGS =
      """
      set sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION',
        time_zone = '+00:00', foreign_key_checks = 1, unique_checks = 1, sql_notes = 1,
        sql_quote_show_create = 1, max_sort_length = 4096,
        innodb_lock_wait_timeout = %1$s, lock_wait_timeout = %1$s
        /*M! , check_constraint_checks = 1 */
        /*!80000 , information_schema_stats_expiry = 0 */""";

  private final DatabaseSettings.Timeouts timeouts;
  private final String settings;

  NamedLocks(DatabaseSettings.Timeouts timeouts) {
    this.timeouts = timeouts;
    this.settings = SETTINGS.formatted(timeouts.lock().toSeconds());
  }

  @Override
  public void checkReach(Session session) {
    MultiPrimaryCheck.refuseSeveralWriters(session);
  }

  @Override
  public void lockNode(Session session, String owner) {
    take(session, LockKey.ofNode(owner));
  }

  @Override
  public boolean isPresent(Session session, String owner) {
    return holder(session, LockKey.ofNode(owner)) != 0;
  }

  @Override
  public void lockTransaction(Session session, LockKey lockKey) {
    session.execute(settings);
    take(session, lockKey);
  }

  /** Every transaction under the lease has taken the lock once more. */
  @Override
  public void unlockTransaction(Session session, LockKey lockKey) {
    session.execute("do release_all_locks()");
  }

  /**
   * KILL returns before the rollback, and the lock goes after it. One that takes long is not waited
   * out here: the rows that it still has locked hold up only the load that needs them.
   */
  @Override
  public void terminateHolders(Session session, LockKey lockKey) {
    long holder = holder(session, lockKey);
    if (holder == 0) {
      return;
    }
    DatabaseException notOwner = null;
    try {
      session.execute("kill connection " + holder);
    } catch (DatabaseException e) {
      // A connection that is already closing has lost its user, though not yet its locks.
      if (MysqlErrors.is(e, MysqlErrors.NOT_OWNER_OF_THREAD)) {
        notOwner = e;
      } else if (!MysqlErrors.is(e, MysqlErrors.UNKNOWN_THREAD)) {
        throw e;
      }
    }
    Deadline patience = Deadline.after(timeouts.validate());
    while (holder(session, lockKey) == holder && !patience.passed()) {
      session.execute("do sleep(0.02)");
    }
    if (notOwner != null && holder(session, lockKey) == holder) {
      throw notOwner;
    }
  }

  /**
   * The server is one process, so if it answers at all, a statement that it lists is alive. One
   * whose rows stop arriving is ended by the server's own {@code net_read_timeout}.
   */
  @Override
  public Activity activity(Session session, LockKey lockKey) {
    boolean busy =
        session.exists(
            "select 1 from information_schema.processlist where id = ? and command <> 'Sleep'",
            holder(session, lockKey));
    return new Activity(busy ? BackendState.WAITING : BackendState.IDLE, 0);
  }

  /** Waits for rows show only to a user with the right PROCESS. */
  @Override
  public boolean waitsForLock(Session session, LockKey lockKey) {
    long id = holder(session, lockKey);
    try {
      return session.exists(
              "select 1 from information_schema.processlist where id = ? and state like 'Waiting for %lock'",
              id)
          || session.exists(
              "select 1 from information_schema.innodb_trx where trx_mysql_thread_id = ? and trx_state = 'LOCK WAIT'",
              id);
    } catch (DatabaseException e) {
      if (e.is(Code.FORBIDDEN)) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Only this node takes its locks, so any holder is a broken connection that the server has not
   * closed yet.
   */
  private void take(Session session, LockKey lockKey) {
    if (!tryLock(session, lockKey)) {
      terminateHolders(session, lockKey);
      if (!tryLock(session, lockKey)) {
        throw DatabaseException.unavailable("it is still closing an earlier connection", null);
      }
    }
  }

  private static boolean tryLock(Session session, LockKey lockKey) {
    return session.one("select get_lock(?, 0)", row -> row.getBoolean(1), name(lockKey));
  }

  /** The id of the connection that has the lock, or 0. */
  private static long holder(Session session, LockKey lockKey) {
    return session.one("select is_used_lock(?)", row -> row.getLong(1), name(lockKey));
  }

  private static String name(LockKey lockKey) {
    return "berth_" + Long.toHexString(lockKey.number());
  }
}
