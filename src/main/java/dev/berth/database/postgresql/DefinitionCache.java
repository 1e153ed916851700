package dev.berth.database.postgresql;

import static dev.berth.database.postgresql.PostgresDialect.QUOTE;

import dev.berth.database.Session;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * The definitions of the tables that loads have locked. Describing a table costs more than a small
 * load's rows do, so it is repeated only when the catalog rows behind the description have changed.
 */
final class DefinitionCache {
  private static final int MOST_TABLES = 500;

  /**
   * A row's xmin names the transaction that last wrote it, so any ALTER or COMMENT changes this.
   */
  private static final String VERSION =
      """
      select concat(
        array(select (a.attrelid, a.xmin, (select t.xmin from pg_type t where t.oid = a.atttypid))
          from pg_attribute a where a.attrelid = ?::regclass and a.attnum > 0),
        array(select oid from pg_constraint where conrelid = ?::regclass and contype = 'p'),
        array(select xmin from pg_description where objoid = ?::regclass))""";

  private record CachedTable(String version, Table table) {}

  private final Map<TableName, CachedTable> known = new ConcurrentHashMap<>();

  /** Keeps a table from being altered until the transaction ends, and returns its definition. */
  Table lock(Session session, TableName name, Supplier<Table> describe) {
    String version = lockAndReadVersion(session, QUOTE.of(name));
    CachedTable last = known.get(name);
    if (last == null || !last.version().equals(version)) {
      last = new CachedTable(version, describe.get());
      if (known.size() >= MOST_TABLES) {
        known.clear();
      }
      known.put(name, last);
    }
    return last.table();
  }

  /** Two statements in one round trip. The second sees what the first waited for. */
  private static String lockAndReadVersion(Session session, String table) {
    String sql = "lock table only " + table + " in row exclusive mode; " + VERSION;
    return session.call(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 1; i <= 3; i++) {
              statement.setString(i, table);
            }
            statement.execute();
            statement.getMoreResults();
            ResultSet row = statement.getResultSet();
            row.next();
            return row.getString(1);
          }
        });
  }
}
