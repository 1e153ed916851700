package dev.berth.database.postgresql;

import dev.berth.database.Cascades;
import dev.berth.database.Catalog;
import dev.berth.database.Change;
import dev.berth.database.Ddl;
import dev.berth.database.Dialect;
import dev.berth.database.IdentityRange;
import dev.berth.database.Interceptors;
import dev.berth.database.Locks;
import dev.berth.database.Merge;
import dev.berth.database.Quoting;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.SessionSetup;
import dev.berth.database.Signals;
import dev.berth.database.SqlError;
import dev.berth.database.WriteTarget;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.table.Column;
import dev.berth.table.NewColumns;
import dev.berth.table.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.util.List;
import java.util.Optional;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;
import org.postgresql.ds.PGSimpleDataSource;

/** PostgreSQL 14 and later. */
public final class PostgresDialect implements Dialect {
  static final Quoting QUOTE = Quoting.STANDARD;

  private final DatabaseSettings settings;
  private final PostgresTypes types = new PostgresTypes();
  private final Catalog catalog = new PostgresCatalog();
  private final Ddl ddl = new PostgresDdl();
  private final SessionSetup setup =
      new SessionSetup("select " + TimeoutOverrides.LIFT_FOR_SESSION);
  private final Locks locks;
  private final Signals signals;

  public PostgresDialect(DatabaseSettings settings) {
    this.settings = settings;
    this.locks = new AdvisoryLocks(settings.timeouts().lock());
    // A pooler that cannot keep the presence lock cannot keep a LISTEN either.
    this.signals = settings.presence() ? new Notifications(this::connectDirectly) : Signals.NONE;
  }

  @Override
  public Quoting quoting() {
    return QUOTE;
  }

  @Override
  public String clock() {
    return "cast(date_part('epoch', clock_timestamp()) * 1000 as bigint)";
  }

  @Override
  public String migrations() {
    return "db/postgresql";
  }

  @Override
  public Connection connectDirectly() throws SQLException {
    int connectSeconds = (int) settings.timeouts().connect().toSeconds();
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(settings.primary().url().orElseThrow());
    settings.primary().user().ifPresent(source::setUser);
    settings.primary().password().ifPresent(source::setPassword);
    source.setApplicationName("berth-presence");
    source.setLoginTimeout(connectSeconds);
    source.setConnectTimeout(connectSeconds);
    source.setSocketTimeout(connectSeconds);
    source.setTcpKeepAlive(true);
    source.setSocketFactory(KeepAliveSockets.class.getName());
    source.setSocketFactoryArg(settings.timeouts().keepaliveIdle().toSeconds() + "s");
    return source.getConnection();
  }

  /**
   * Goes past the pool's wrapper. Once that has seen any property set, Liberty resets them all when
   * the connection comes back: a round trip, which also cuts the search_path to its first schema.
   */
  @Override
  public void prepare(Connection pooled, int answerMillis) throws SQLException {
    QueryExecutor driver = pooled.unwrap(BaseConnection.class).getQueryExecutor();
    try {
      driver.setNetworkTimeout(answerMillis);
    } catch (IOException e) {
      throw new SQLNonTransientConnectionException(e);
    }
    // A transaction-mode pooler would pass a session's settings on to its other clients.
    if (settings.presence()) {
      setup.apply(pooled, driver);
    }
  }

  @Override
  public SqlError explain(SQLException error) {
    return PostgresErrors.explain(error);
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
  public Signals signals() {
    return signals;
  }

  @Override
  public RowWriter writer(Session session, WriteTarget target) {
    return new CopyWriter(session, target);
  }

  /**
   * Behind a pooler, the second connection might wait for the server connection that the first one
   * holds.
   */
  @Override
  public boolean fillsInParallel() {
    return settings.presence();
  }

  @Override
  public Merge merge(
      Session session, TableName table, List<Column> columns, List<String> key, int number) {
    return new PostgresMerge(session, table, columns, key, number);
  }

  @Override
  public Cascades cascades(Session session) {
    return new CountedCascades(session);
  }

  @Override
  public Interceptors interceptors(Session session, TableName table) {
    return PostgresInterceptors.of(session, table);
  }

  @Override
  public String mayHaveRows(TableName table) {
    return EmptyTableCheck.mayHaveRows(table);
  }

  /**
   * A role may replace a table that it cannot read. So this is a DELETE that takes no row, whose
   * condition notes that it was shown one. A rule would rewrite that too.
   */
  @Override
  public boolean anyLeft(Session session, Change deletion, Interceptors interceptors) {
    if (deletion.kind() != Change.Operation.DELETE_ALL
        || interceptors.onDelete() == Interceptors.Mechanism.RULE) {
      return Dialect.super.anyLeft(session, deletion, interceptors);
    }
    session.execute(
        "set local berth.row_left = 'no'; delete from %s where set_config('berth.row_left', 'yes', true) is null"
            .formatted(deletion.rows()));
    return session.exists("select 1 where current_setting('berth.row_left') = 'yes'");
  }

  @Override
  public void deferConstraints(Session session) {
    session.update("set constraints all deferred");
  }

  @Override
  public void finishWrites(Session session) {
    session.update("set constraints all immediate");
  }

  @Override
  public Optional<IdentityRange> identityRange(Session session, TableName table, Column column) {
    return Sequences.range(session, table, column);
  }

  @Override
  public void advanceIdentity(Session session, TableName table, Column column, long loaded) {
    Sequences.advance(session, table, column, loaded);
  }
}
