package dev.berth.database;

import dev.berth.table.Column;
import dev.berth.table.NewColumns;
import dev.berth.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.flywaydb.core.api.callback.Callback;
import org.jspecify.annotations.Nullable;

/** One kind of database. */
public interface Dialect {

  Quoting quoting();

  /**
   * An expression for the database's own time in epoch milliseconds, not frozen by a transaction.
   */
  String clock();

  /** The class path folder of the migrations of Berth's own tables. */
  String migrations();

  default List<Callback> migrationCallbacks() {
    return List.of();
  }

  /** Throws unless the database behind this connection is fit for use. */
  default void ping(Session session) {
    session.exists("select 1");
  }

  /** Refuses to store so many bytes outside a load's transaction, if Berth can see a full disk. */
  default void checkRoom(long bytes) {}

  /** Opens a connection outside the pools, within the connect timeout. */
  Connection connectDirectly() throws SQLException;

  /**
   * Sets on a connection, each time it is lent, what its datasource has no property for.
   *
   * @param answerMillis how long a statement may go unanswered; 0 for no limit
   */
  default void prepare(Connection pooled, int answerMillis) throws SQLException {
    pooled.setNetworkTimeout(Runnable::run, answerMillis);
  }

  /** What an error means to the sender of a load. */
  SqlError explain(SQLException error);

  Catalog catalog();

  NewColumns newColumns();

  Ddl ddl();

  Locks locks();

  default Signals signals() {
    return Signals.NONE;
  }

  /** Starts the fastest exact write of rows into a table. */
  RowWriter writer(Session session, WriteTarget target);

  /**
   * Whether two connections can write one table under one lease's lock key, and are faster than
   * one.
   */
  default boolean fillsInParallel() {
    return false;
  }

  /** Starts an upsert or a delete. {@code number} tells those of one transaction apart. */
  Merge merge(Session session, TableName table, List<Column> columns, List<String> key, int number);

  Cascades cascades(Session session);

  default Interceptors interceptors(Session session, TableName table) {
    return Interceptors.NONE;
  }

  /** Whether any of the rows that a statement was to delete is still there. */
  default boolean anyLeft(Session session, Change deletion, Interceptors interceptors) {
    return session.exists("select 1 from " + deletion.rows() + " limit 1");
  }

  /** An update of the rows that match a condition, which passes over those that are locked. */
  default String updateUnlocked(String table, String key, String assignments, String condition) {
    return "update %1$s set %3$s where %2$s in (select %2$s from (select %2$s from %1$s where %4$s for update skip locked) unlocked)"
        .formatted(table, key, assignments, condition);
  }

  /** Empties a table. Not by TRUNCATE, which would block readers and show some an empty table. */
  default long deleteAll(Session session, TableName table) {
    return session.execute("delete from " + quoting().of(table));
  }

  /**
   * A condition that is false only if the table is surely empty. It needs no right but to insert.
   */
  default String mayHaveRows(TableName table) {
    return "exists (select 1 from " + quoting().of(table) + ")";
  }

  /** Has the constraints that can wait for {@link #finishWrites} do so. */
  default void deferConstraints(Session session) {}

  /**
   * After the last row of a transaction's loads: runs the checks that would wait for its commit.
   */
  default void finishWrites(Session session) {}

  /**
   * Moves an identity column's sequence past a loaded value, and never back. A rollback may not
   * undo it.
   */
  void advanceIdentity(Session session, TableName table, Column column, long loaded);

  /** Empty where no ascending sequence is behind the column. */
  Optional<IdentityRange> identityRange(Session session, TableName table, Column column);

  /**
   * Before a dry run writes: what to run after its rollback, where storing an id has by itself
   * moved the table's counter.
   */
  default Runnable rememberIdentity(Session session, TableName table) {
    return () -> {};
  }

  /** Returns once what this session has committed would survive a power cut. */
  default void makeDurable(Session session) {}

  /** Makes the call that another thread has blocked in on this connection fail. */
  default void interrupt(Connection connection, @Nullable Statement latest) throws SQLException {
    connection.abort(Runnable::run);
  }

  /** Ends the node's use of the database, on its last connection. */
  default void shutDown(Session session) {}
}
