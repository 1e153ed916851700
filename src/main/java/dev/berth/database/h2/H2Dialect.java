package dev.berth.database.h2;

import dev.berth.database.Cascades;
import dev.berth.database.Catalog;
import dev.berth.database.Connections;
import dev.berth.database.DatabaseException;
import dev.berth.database.Ddl;
import dev.berth.database.Dialect;
import dev.berth.database.IdentityRange;
import dev.berth.database.Locks;
import dev.berth.database.Merge;
import dev.berth.database.MessageParts;
import dev.berth.database.Quoting;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.SqlError;
import dev.berth.database.WriteTarget;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.table.Column;
import dev.berth.table.NewColumns;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.flywaydb.core.api.callback.Callback;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.jspecify.annotations.Nullable;

/** H2 in this process. */
public final class H2Dialect implements Dialect {
  static final Quoting QUOTE = Quoting.STANDARD;

  private final DatabaseSettings settings;
  private final DataSource dataSource;
  private final H2Types types = new H2Types();
  private final Catalog catalog = new H2Catalog();
  private final Ddl ddl = new H2Ddl();
  private final Storage storage = new Storage();
  private final Locks locks;

  /** Takes any of the server's datasources, which alone know the embedded database's URL. */
  public H2Dialect(DatabaseSettings settings, DataSource dataSource) {
    this.settings = settings;
    this.dataSource = dataSource;
    this.locks = new H2Locks(settings.timeouts().lock(), storage);
  }

  @Override
  public Quoting quoting() {
    return QUOTE;
  }

  @Override
  public String clock() {
    return "berth_clock()";
  }

  /** H2 would run a locking subquery again for each row of an update, but reads a source once. */
  @Override
  public String updateUnlocked(String table, String key, String assignments, String condition) {
    return """
        merge into %1$s t using (select %2$s as unlocked_key from %1$s where %4$s for update skip locked) unlocked
        on t.%2$s = unlocked.unlocked_key when matched then update set %3$s"""
        .formatted(table, key, assignments, condition);
  }

  @Override
  public String migrations() {
    return "db/h2";
  }

  @Override
  public List<Callback> migrationCallbacks() {
    return List.of(new UnfinishedMigration(migrations()));
  }

  @Override
  public Connection connectDirectly() throws SQLException {
    if (storage.hasClosed()) {
      storage.discard();
    }
    // The pool opens the database with its settings; a second connection needs only its name.
    try (Connection pooled = Connections.logIn(dataSource, settings.primary());
        Statement probe = pooled.createStatement()) {
      storage.attach(pooled);
      // Fails if the database has closed, which that name would open without its settings.
      probe.execute("select 1");
      JdbcDataSource direct = new JdbcDataSource();
      direct.setURL(pooled.getMetaData().getURL());
      settings.primary().user().ifPresent(direct::setUser);
      settings.primary().password().ifPresent(direct::setPassword);
      return direct.getConnection();
    } catch (SQLException e) {
      if (e.getErrorCode() == ErrorCode.DATABASE_ALREADY_OPEN_1) {
        storage.discard();
      }
      throw e;
    }
  }

  @Override
  public void prepare(Connection pooled, int answerMillis) throws SQLException {
    Dialect.super.prepare(pooled, answerMillis);
    storage.attach(pooled);
  }

  /** H2 goes on answering queries from memory once its file has closed. */
  @Override
  public void ping(Session session) {
    if (storage.hasClosed()) {
      throw DatabaseException.unavailable(
          "its file has closed. Check that its disk has room", null);
    }
    Dialect.super.ping(session);
  }

  @Override
  public void checkRoom(long bytes) {
    storage.requireRoom(bytes);
  }

  /**
   * H2 has no deferred constraints. But the commit follows, and the disk watch must not abort it.
   */
  @Override
  public void finishWrites(Session session) {
    storage.unwatch(session);
  }

  @Override
  public SqlError explain(SQLException error) {
    Code code =
        switch (error.getErrorCode()) {
          case ErrorCode.LOCK_TIMEOUT_1, ErrorCode.CONCURRENT_UPDATE_1 -> Code.RESOURCE_LOCKED;
          case ErrorCode.IO_EXCEPTION_1,
              ErrorCode.IO_EXCEPTION_2,
              ErrorCode.OBJECT_CLOSED,
              ErrorCode.GENERAL_ERROR_1 ->
              Code.DATABASE_UNAVAILABLE;
          default -> SqlError.codeOf(error);
        };
    String message = SqlError.messageOf(error).replaceFirst("(?s); SQL statement:.*", "");
    return new SqlError(code, message, 0, null, parts(error.getErrorCode(), message));
  }

  /**
   * H2 shows the whole stored row that a new one collides with, and both tables of a foreign key.
   */
  private static @Nullable MessageParts parts(int error, String message) {
    String summary = message.split(":", 2)[0];
    return switch (error) {
      case ErrorCode.DUPLICATE_KEY_1 ->
          new MessageParts(
              summary,
              "a unique constraint",
              null,
              false,
              message.replaceFirst("^[^:]*: ?", ""),
              true);
      case ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_CHILD_EXISTS_1,
          ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_PARENT_MISSING_1 ->
          new MessageParts(summary, "a foreign key", null, false, "", false);
      default -> null;
    };
  }

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public NewColumns newColumns() {
    return types;
  }

  @Override
  public Ddl ddl() {
    return ddl;
  }

  @Override
  public Locks locks() {
    return locks;
  }

  @Override
  public RowWriter writer(Session session, WriteTarget target) {
    return new H2Writer(session, target);
  }

  @Override
  public Merge merge(
      Session session, TableName table, List<Column> columns, List<String> key, int number) {
    return new H2Merge(session, table, columns, key, number);
  }

  @Override
  public Cascades cascades(Session session) {
    return new H2Cascades(session);
  }

  @Override
  public Optional<IdentityRange> identityRange(Session session, TableName table, Column column) {
    return session.first(
        """
        select identity_minimum, identity_maximum, identity_base - 1 from information_schema.columns
        where table_schema = ? and table_name = ? and column_name = ? and identity_increment > 0""",
        row -> new IdentityRange(row.getLong(1), row.getLong(2), row.getLong(3)),
        table.schema(),
        table.name(),
        column.name());
  }

  @Override
  public void advanceIdentity(Session session, TableName table, Column column, long loaded) {
    if (session.exists(
        """
        select 1 from information_schema.columns
        where table_schema = ? and table_name = ? and column_name = ?
          and identity_increment > 0 and ? between identity_base and identity_maximum - 1""",
        table.schema(),
        table.name(),
        column.name(),
        loaded)) {
      // The one form of ALTER TABLE that H2 runs without committing.
      session.execute(
          "alter table %s alter column %s restart with %s"
              .formatted(QUOTE.of(table), QUOTE.of(column.name()), loaded + 1));
    }
  }

  @Override
  public void makeDurable(Session session) {
    session.execute("checkpoint sync");
  }

  @Override
  public void interrupt(Connection connection, @Nullable Statement latest) throws SQLException {
    if (latest != null) {
      latest.cancel();
    }
  }

  @Override
  public void shutDown(Session session) {
    try {
      session.execute("shutdown");
    } catch (DatabaseException e) {
      // Reading the statement's result fails once it has worked.
      if (!e.is(Code.DATABASE_UNAVAILABLE)) {
        throw e;
      }
    }
  }
}
