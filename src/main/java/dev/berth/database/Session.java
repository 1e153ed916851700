package dev.berth.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One connection, used by one thread. Every call goes through {@link #call}, so errors come out as
 * {@link DatabaseException} and other threads can see a call that hangs, and end it.
 */
public final class Session implements AutoCloseable {
  /** A piece of JDBC. */
  @FunctionalInterface
  public interface Call<T> {
    T on(Connection connection) throws SQLException;
  }

  /** A piece of JDBC without a result. */
  @FunctionalInterface
  public interface VoidCall {
    void on(Connection connection) throws SQLException;
  }

  /** Reads the current row of a result. */
  @FunctionalInterface
  public interface Mapper<T> {
    T from(ResultSet row) throws SQLException;
  }

  private static final long NOT_WAITING = Long.MIN_VALUE;

  private final Connection connection;
  private final Dialect dialect;
  private final Runnable onClose;
  private final Object interruption = new Object();
  private volatile long waitingSince = NOT_WAITING;
  private volatile @Nullable RuntimeException aborted;
  private volatile @Nullable Statement current;
  private volatile boolean streaming;
  private boolean inTransaction;
  private boolean autoCommitOff;
  private boolean closed;
  private boolean interrupted;

  Session(Connection connection, Dialect dialect, Runnable onClose) {
    this.onClose = onClose;
    this.connection = connection;
    this.dialect = dialect;
  }

  /** So many parameter marks, separated by commas. */
  public static String placeholders(int count) {
    return String.join(", ", Collections.nCopies(count, "?"));
  }

  public <T> T call(Call<T> call) {
    checkNotAborted();
    waitingSince = System.nanoTime();
    try {
      return call.on(connection);
    } catch (SQLException e) {
      checkNotAborted();
      throw new DatabaseException(dialect.explain(e), e);
    } catch (RuntimeException e) {
      // The pool's wrapper, cut in mid-call, may fail in any way.
      checkNotAborted();
      throw e;
    } finally {
      waitingSince = NOT_WAITING;
    }
  }

  public void run(VoidCall action) {
    call(
        c -> {
          action.on(c);
          return true;
        });
  }

  /**
   * Sends a piece of a stream of rows: a call that blocks only while the database reads nothing.
   */
  public void stream(VoidCall send) {
    streaming = true;
    try {
      run(send);
    } finally {
      streaming = false;
    }
  }

  public boolean isStreaming() {
    return streaming;
  }

  /** Runs a statement that has no parameters and is not worth preparing; returns its row count. */
  public long execute(String sql) {
    return call(
        c -> {
          try (Statement statement = c.createStatement()) {
            current = statement;
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return statement.getLargeUpdateCount();
          }
        });
  }

  public int update(String sql, @Nullable Object... arguments) {
    return call(
        c -> {
          try (PreparedStatement statement = c.prepareStatement(sql)) {
            return bind(statement, arguments).executeUpdate();
          }
        });
  }

  /** Runs one statement for each list of arguments, in one round trip where the driver can. */
  public void batch(String sql, List<@Nullable Object[]> rows) {
    run(
        c -> {
          try (PreparedStatement statement = c.prepareStatement(sql)) {
            for (@Nullable Object[] arguments : rows) {
              bind(statement, arguments).addBatch();
            }
            statement.executeBatch();
          }
        });
  }

  public <T> List<T> query(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
    return call(
        c -> {
          try (PreparedStatement statement = c.prepareStatement(sql);
              ResultSet rows = bind(statement, arguments).executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
              found.add(mapper.from(rows));
            }
            return found;
          }
        });
  }

  public <T> Optional<T> first(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
    return query(sql, mapper, arguments).stream().findFirst();
  }

  /** The result of a query that always has one row. */
  public <T> T one(String sql, Mapper<T> mapper, @Nullable Object... arguments) {
    return query(sql, mapper, arguments).get(0);
  }

  public boolean exists(String sql, @Nullable Object... arguments) {
    return !query(sql, row -> true, arguments).isEmpty();
  }

  public void begin() {
    run(c -> c.setAutoCommit(false));
    inTransaction = true;
    autoCommitOff = true;
  }

  /** Throws only if the commit itself fails. */
  public void commit() {
    run(Connection::commit);
    tidy(this::leaveTransaction);
  }

  /** Rolls back the open transaction, if there is one. */
  public void rollback() {
    if (inTransaction) {
      run(Connection::rollback);
      leaveTransaction();
    }
  }

  /** The {@link System#nanoTime} at which the call that is now under way began. */
  public OptionalLong waitingSince() {
    long since = waitingSince;
    return since == NOT_WAITING ? OptionalLong.empty() : OptionalLong.of(since);
  }

  /**
   * From any thread: makes the call under way, and every later one, throw the reason. The
   * connection is interrupted on the executor, since a driver may block in doing so.
   */
  public synchronized void abort(RuntimeException reason, Executor executor) {
    if (aborted == null && !closed) {
      aborted = reason;
      executor.execute(this::interrupt);
    }
  }

  /** Runs a step of clearing up. It never throws: if the step fails, the session is given up. */
  public void tidy(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      abort(e, Runnable::run);
    } catch (Error e) {
      abort(new IllegalStateException(e), Runnable::run);
    }
  }

  public boolean isAborted() {
    return aborted != null;
  }

  public void checkNotAborted() {
    RuntimeException reason = aborted;
    if (reason != null) {
      throw reason;
    }
  }

  /** Gives the connection back, with nothing left open on it. Never fails. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    try (connection) {
      if (isAborted()) {
        // The queued interrupt may not have run yet, and must not run once the connection is lent
        // again.
        interrupt();
      }
      if (inTransaction) {
        connection.rollback();
      }
      if (autoCommitOff) {
        connection.setAutoCommit(true);
      }
    } catch (SQLException | RuntimeException | Error e) {
      // The connection is broken, which ends its transaction, and the pool discards it.
    } finally {
      onClose.run();
    }
  }

  /** Once, and a second caller waits for the first: Liberty's wrapper does not survive a race. */
  private void interrupt() {
    synchronized (interruption) {
      if (!interrupted) {
        interrupted = true;
        try {
          dialect.interrupt(connection, current);
        } catch (SQLException | RuntimeException e) {
          // It is closed already.
        }
      }
    }
  }

  private void leaveTransaction() {
    inTransaction = false;
    run(c -> c.setAutoCommit(true));
    autoCommitOff = false;
  }

  private PreparedStatement bind(PreparedStatement statement, @Nullable Object[] arguments)
      throws SQLException {
    current = statement;
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }
}
