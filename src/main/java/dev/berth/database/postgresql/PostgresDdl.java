package dev.berth.database.postgresql;

import dev.berth.database.Ddl;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import java.util.List;

/** DDL that a rollback undoes. */
final class PostgresDdl extends Ddl {
  PostgresDdl() {
    super(PostgresDialect.QUOTE);
  }

  @Override
  public boolean finish(Session session, TableName hidden, TableName name, List<String> key) {
    // In this order, the key is named after the table.
    rename(session, hidden, name);
    addKey(session, name, key);
    return true;
  }
}
