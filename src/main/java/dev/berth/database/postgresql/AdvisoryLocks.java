package dev.berth.database.postgresql;

import dev.berth.database.LockKey;
import dev.berth.database.Locks;
import dev.berth.database.Session;
import java.time.Duration;

/** {@link Locks} as advisory locks. */
final class AdvisoryLocks implements Locks {
  private static final String HOLDERS =
      """
      select pid from pg_locks
      where locktype = 'advisory' and granted and objsubid = 1
        and (classid::bigint << 32 | objid::bigint) = ?
        and database = (select oid from pg_database where datname = current_database())""";

  /**
   * The zone decides what widening a column, or a type's own text input, makes of a time; the
   * driver would use the JVM's. Behind a pooler, the session's time limits have not been lifted.
   * JIT compilation would spend seconds on catalog queries whose cost the planner overrates.
   */
  private static final String LOCK_TRANSACTION =
      """
      select pg_advisory_xact_lock_shared(?), set_config('lock_timeout', ?, true),
        set_config('timezone', 'UTC', true), set_config('jit', 'off', true),
      """
          + TimeoutOverrides.LIFT_FOR_TRANSACTION;

  private final String lockTimeout;

  AdvisoryLocks(Duration lockTimeout) {
    this.lockTimeout = lockTimeout.toSeconds() + "s";
  }

  @Override
  public void lockNode(Session session, String owner) {
    // Shared, so that the server's leftover of a broken connection does not keep the node out.
    session.exists("select pg_advisory_lock_shared(?)", LockKey.ofNode(owner).number());
  }

  @Override
  public boolean isPresent(Session session, String owner) {
    return session.exists(HOLDERS, LockKey.ofNode(owner).number());
  }

  @Override
  public void lockTransaction(Session session, LockKey lockKey) {
    session.exists(LOCK_TRANSACTION, lockKey.number(), lockTimeout);
  }

  @Override
  public void terminateHolders(Session session, LockKey lockKey) {
    session.exists(
        "select pg_terminate_backend(pid) from (" + HOLDERS + ") held", lockKey.number());
  }

  @Override
  public boolean waitsForLock(Session session, LockKey lockKey) {
    return session.exists(
        "select 1 from pg_stat_activity where wait_event_type = 'Lock' and pid in ("
            + HOLDERS
            + ")",
        lockKey.number());
  }

  @Override
  public Activity activity(Session session, LockKey lockKey) {
    return session.one(
        """
            select coalesce(max(case when a.state = 'disabled' then 'WAITING'
                when a.state <> 'active' or a.wait_event_type = 'Client' then 'IDLE'
                when a.wait_event_type is null then 'RUNNING' else 'WAITING' end), 'IDLE'),
              coalesce(sum(c.bytes_processed + c.tuples_processed), 0)
            from pg_stat_activity a left join pg_stat_progress_copy c using (pid)
            where a.pid in ("""
            + HOLDERS
            + ")",
        row -> new Activity(BackendState.valueOf(row.getString(1)), row.getLong(2)),
        lockKey.number());
  }
}
