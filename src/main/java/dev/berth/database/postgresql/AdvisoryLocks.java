package dev.berth.database.postgresql;

import dev.berth.database.Locks;
import dev.berth.database.Mark;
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
  private static final String MARK =
      """
      select pg_advisory_xact_lock_shared(?), set_config('lock_timeout', ?, true),
        set_config('timezone', 'UTC', true), set_config('jit', 'off', true),
      """
          + Timeouts.LIFT_FOR_TRANSACTION;

  private final String lockTimeout;

  AdvisoryLocks(Duration lockTimeout) {
    this.lockTimeout = lockTimeout.toSeconds() + "s";
  }

  @Override
  public void announce(Session session, String owner) {
    // Shared, so that the server's leftover of a broken connection does not keep the node out.
    session.exists("select pg_advisory_lock_shared(?)", Mark.ofNode(owner).number());
  }

  @Override
  public boolean isPresent(Session session, String owner) {
    return session.exists(HOLDERS, Mark.ofNode(owner).number());
  }

  @Override
  public void mark(Session session, Mark mark) {
    session.exists(MARK, mark.number(), lockTimeout);
  }

  @Override
  public void end(Session session, Mark mark) {
    session.exists("select pg_terminate_backend(pid) from (" + HOLDERS + ") held", mark.number());
  }

  @Override
  public boolean waitsForLock(Session session, Mark mark) {
    return session.exists(
        "select 1 from pg_stat_activity where wait_event_type = 'Lock' and pid in ("
            + HOLDERS
            + ")",
        mark.number());
  }

  @Override
  public Activity activity(Session session, Mark mark) {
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
        row -> new Activity(State.valueOf(row.getString(1)), row.getLong(2)),
        mark.number());
  }
}
