package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;

import dev.berth.database.DatabaseException;
import dev.berth.database.IdentityRange;
import dev.berth.database.Session;
import dev.berth.node.Log;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.math.BigInteger;

/** Puts back a table's counter, which every stored id moves and no rollback restores. */
final class AutoIncrement {
  private static final Log LOG = Log.of(AutoIncrement.class);

  private AutoIncrement() {}

  static Runnable remember(Session session, TableName table) {
    String before = next(session, table);
    return () -> {
      if (!next(session, table).equals(before)) {
        restore(session, table, before);
      }
    };
  }

  /** It ends where its column's type does. */
  static IdentityRange range(Session session, TableName table) {
    BigInteger next = new BigInteger(next(session, table));
    return new IdentityRange(
        1, Long.MAX_VALUE, next.bitLength() < Long.SIZE ? next.longValue() - 1 : Long.MAX_VALUE);
  }

  /** InnoDB goes no lower than the largest id in the table, so others' new rows are safe. */
  private static void restore(Session session, TableName table, String next) {
    // Readers queue behind an ALTER that waits. The next transaction sets the timeout afresh.
    session.execute("set lock_wait_timeout = 1");
    try {
      session.execute("alter table " + QUOTE.of(table) + " auto_increment = " + next);
    } catch (DatabaseException e) {
      if (e.is(Code.DATABASE_UNAVAILABLE)) {
        throw e;
      }
      LOG.warn("A dry run has left a gap in the ids of " + table + ": " + e.getMessage());
    }
  }

  private static String next(Session session, TableName table) {
    return session.one(
        "select coalesce(max(auto_increment), 1) from information_schema.tables"
            + MysqlCatalog.NAMED,
        row -> row.getString(1),
        table.schema(),
        table.name());
  }
}
