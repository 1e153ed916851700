package dev.berth.database.postgresql;

import dev.berth.database.Ddl;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Origin;
import dev.berth.table.TableName;
import java.util.List;

/** DDL that a rollback undoes. */
final class PostgresDdl extends Ddl {
  PostgresDdl() {
    super(PostgresDialect.QUOTE);
  }

  /** Logical decoding sends rows under the name that their table had when they were written. */
  @Override
  public TableName start(Session session, TableName hidden, TableName name) {
    if (!session.exists("select 1 where current_setting('wal_level') = 'logical'")) {
      return hidden;
    }
    rename(session, hidden, name);
    return name;
  }

  @Override
  public boolean finish(Session session, TableName filled, TableName name, List<String> key) {
    // In this order, the key is named after the table.
    if (!filled.equals(name)) {
      rename(session, filled, name);
    }
    addKey(session, name, key);
    return true;
  }

  @Override
  public void alter(Session session, TableName table, List<Column> added, List<Column> widened) {
    // This lock holds up no reader or writer, so it may wait: autovacuum yields only after a
    // second.
    session.execute("lock table " + quote.of(table) + " in share update exclusive mode");
    session.execute("set local lock_timeout = '300ms'");
    super.alter(session, table, added, widened);
    widened.forEach(column -> Sequences.widen(session, table, column));
  }

  @Override
  public void declare(Session session, TableName table, Column column) {
    String literal =
        session.one(
            "select quote_nullable(trim(replace(col_description(attrelid, attnum), ?, '')))"
                + " from pg_attribute where attrelid = ?::regclass and attname = ?::name",
            row -> row.getString(1),
            Origin.INFERRED,
            quote.of(table),
            column.name());
    session.execute(commentOn(table, column) + literal);
  }
}
