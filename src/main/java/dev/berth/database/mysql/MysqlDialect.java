package dev.berth.database.mysql;

import dev.berth.database.Cascades;
import dev.berth.database.Catalog;
import dev.berth.database.Ddl;
import dev.berth.database.Dialect;
import dev.berth.database.IdentityRange;
import dev.berth.database.Locks;
import dev.berth.database.Merge;
import dev.berth.database.Quoting;
import dev.berth.database.RowWriter;
import dev.berth.database.Session;
import dev.berth.database.SessionSetup;
import dev.berth.database.SqlError;
import dev.berth.database.WriteTarget;
import dev.berth.node.settings.BadSetting;
import dev.berth.node.settings.DatabaseSettings;
import dev.berth.table.Column;
import dev.berth.table.NewColumns;
import dev.berth.table.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;
import org.mariadb.jdbc.export.HaMode;

/** MariaDB 10.6 and MySQL 8.0.17, and later. */
public final class MysqlDialect implements Dialect {
  static final Quoting QUOTE = new Quoting("`");

  /**
   * What every connection needs, whatever the server's defaults: one meaning of SQL and of times,
   * errors in the words that {@link MysqlErrors} reads, whole results, and no limit that would end
   * a long load or the idle connection that holds the node's lock. A primary key that MySQL
   * generates is no column of the user's, and stays unseen. Each product reads its own kind of
   * comment and skips the other's.
   */
  private static final String SESSION =
      """
      set sql_mode = 'STRICT_ALL_TABLES', time_zone = '+00:00', lc_messages = 'en_US',
        completion_type = 'NO_CHAIN', sql_safe_updates = 0, wait_timeout = 86400,
        sql_select_limit = 18446744073709551615, max_join_size = 18446744073709551615
        /*M! , max_statement_time = 0, idle_transaction_timeout = 0,
          idle_readonly_transaction_timeout = 0, idle_write_transaction_timeout = 0 */
        /*!80000 , max_execution_time = 0 */
        /*!80030 , show_gipk_in_create_table_and_information_schema = off */""";

  private final DatabaseSettings settings;
  private final SessionSetup setup = new SessionSetup(SESSION);
  private final MysqlTypes types = new MysqlTypes();
  private final Catalog catalog = new MysqlCatalog();
  private final Ddl ddl = new MysqlDdl(this::connectDirectly);
  private final Locks locks;

  public MysqlDialect(DatabaseSettings settings) {
    String factory = SocketDataSource.Factory.class.getName().replace('.', '/') + ".class";
    if (Driver.class.getClassLoader().getResource(factory) == null) {
      throw new BadSetting(
          "The server's drivers directory lacks berth-mariadb.jar. Copy that directory and"
              + " db-mysql.xml from this version of Berth.");
    }
    this.settings = settings;
    this.locks = new NamedLocks(settings.timeouts());
  }

  @Override
  public Quoting quoting() {
    return QUOTE;
  }

  /** Not {@code unix_timestamp(now())}, which is ambiguous in the hour that the clocks go back. */
  @Override
  public String clock() {
    return "(timestampdiff(microsecond, '1970-01-01', utc_timestamp(3)) div 1000)";
  }

  @Override
  public String migrations() {
    return "db/mysql";
  }

  @Override
  public Connection connectDirectly() throws SQLException {
    Configuration given = Configuration.parse(settings.primary().url().orElseThrow());
    if (given.haMode() != HaMode.NONE) {
      throw new SQLException(
          "berth.db.url names a fail-over mode, in which the driver replaces a connection unseen"
              + " and its locks are lost. Leave the mode out.");
    }
    Configuration.Builder direct = given.toBuilder();
    settings.primary().user().ifPresent(direct::user);
    settings.primary().password().ifPresent(direct::password);
    return SocketDataSource.connect(
        direct.build(), settings.timeouts().connect(), settings.timeouts().keepaliveIdle());
  }

  @Override
  public void prepare(Connection pooled, int answerMillis) throws SQLException {
    Dialect.super.prepare(pooled, answerMillis);
    setup.apply(pooled, DriverConnection.of(pooled).connection());
  }

  @Override
  public SqlError explain(SQLException error) {
    return MysqlErrors.explain(error);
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
    boolean streams =
        session.call(connection -> DriverConnection.of(connection).allowsLocalInfile())
            && session.one("select @@local_infile", row -> row.getBoolean(1));
    return streams ? new LoadDataWriter(session, target) : new InsertWriter(session, target);
  }

  @Override
  public Merge merge(
      Session session, TableName table, List<Column> columns, List<String> key, int number) {
    return new MysqlMerge(session, table, columns, key, number);
  }

  /**
   * An update waits for every locked row that it looks at, so it must reach its rows by their key
   * and no other way. The limit keeps the subquery from being merged into it.
   */
  @Override
  public String updateUnlocked(String table, String key, String assignments, String condition) {
    return """
        update (select %2$s from %1$s where %4$s limit %5$s for update skip locked) unlocked
        straight_join %1$s t force index (primary) on t.%2$s = unlocked.%2$s set %3$s"""
        .formatted(table, key, assignments, condition, Integer.MAX_VALUE);
  }

  @Override
  public Cascades cascades(Session session) {
    return new MysqlCascades(session);
  }

  @Override
  public long deleteAll(Session session, TableName table) {
    return SelfReferences.deleteAllRows(
        session, table, () -> Dialect.super.deleteAll(session, table));
  }

  /** InnoDB has moved its counter past each value as it stored it. */
  @Override
  public void advanceIdentity(Session session, TableName table, Column column, long loaded) {}

  @Override
  public Optional<IdentityRange> identityRange(Session session, TableName table, Column column) {
    return Optional.of(AutoIncrement.range(session, table));
  }

  @Override
  public Runnable rememberIdentity(Session session, TableName table) {
    return AutoIncrement.remember(session, table);
  }

  @Override
  public void interrupt(Connection connection, @Nullable Statement latest) throws SQLException {
    DriverConnection.of(connection).cut();
  }
}
