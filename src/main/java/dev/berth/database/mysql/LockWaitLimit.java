package dev.berth.database.mysql;

import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.database.SqlError;
import dev.berth.node.Daemons;
import dev.berth.wire.Code;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Ends DDL that has waited for its table for a third of a second, since readers queue behind it.
 * The server's own {@code lock_wait_timeout} counts whole seconds, so a second connection watches.
 */
final class LockWaitLimit {
  private static final long POLL_MILLIS = 50;
  private static final int MAX_POLLS = 6;

  private final Callable<Connection> connector;
  private final long connectionId;
  private final CountDownLatch done = new CountDownLatch(1);
  private boolean killed;

  private LockWaitLimit(Callable<Connection> connector, long connectionId) {
    this.connector = connector;
    this.connectionId = connectionId;
  }

  /** Runs the DDL, which fails with {@code RESOURCE_LOCKED} if it would have to wait longer. */
  static void run(Session session, Callable<Connection> connector, Runnable ddl) {
    // In case the second connection fails. The next transaction sets the timeout afresh.
    session.execute("set lock_wait_timeout = 1");
    LockWaitLimit limit =
        new LockWaitLimit(connector, session.one("select connection_id()", row -> row.getLong(1)));
    Daemons.thread("berth-lock-wait", limit::watch).start();
    try {
      ddl.run();
    } catch (DatabaseException e) {
      throw limit.stop() && MysqlErrors.is(e, MysqlErrors.QUERY_INTERRUPTED)
          ? new DatabaseException(
              new SqlError(Code.RESOURCE_LOCKED, "it keeps the table from being altered", 0, null),
              e)
          : e;
    } finally {
      limit.stop();
    }
  }

  /** Says whether the statement was killed. No later one will be. */
  private synchronized boolean stop() {
    done.countDown();
    return killed;
  }

  private void watch() {
    try (Connection connection = connector.call();
        Statement statement = connection.createStatement()) {
      connection.setNetworkTimeout(Runnable::run, 1000);
      for (int polls = 0; !done.await(POLL_MILLIS, TimeUnit.MILLISECONDS); ) {
        polls = isWaiting(statement) ? polls + 1 : 0;
        if (polls == MAX_POLLS) {
          kill(statement);
        }
      }
    } catch (Exception e) {
      // The server's timeout still ends the wait.
    }
  }

  private boolean isWaiting(Statement statement) throws SQLException {
    try (ResultSet row =
        statement.executeQuery(
            "select 1 from information_schema.processlist where state like '%metadata lock' and id = "
                + connectionId)) {
      return row.next();
    }
  }

  private synchronized void kill(Statement statement) throws SQLException {
    if (done.getCount() > 0) {
      killed = true;
      statement.execute("kill query " + connectionId);
    }
  }
}
