package dev.berth.database.h2;

import dev.berth.database.Ddl;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Origin;
import dev.berth.table.TableName;
import java.util.List;

/** DDL, each statement of which commits the open transaction. */
final class H2Ddl extends Ddl {
  H2Ddl() {
    super(H2Dialect.QUOTE);
  }

  @Override
  public void declare(Session session, TableName table, Column column) {
    String comment =
        session.one(
            "select trim(replace(remarks, ?, '')) from information_schema.columns"
                + " where table_schema = ? and table_name = ? and column_name = ?",
            row -> row.getString(1),
            Origin.INFERRED,
            table.schema(),
            table.name(),
            column.name());
    session.execute(commentOn(table, column) + "'" + comment.replace("'", "''") + "'");
  }

  /** H2 takes one change a statement. */
  @Override
  protected void alter(Session session, String alterTable, List<String> clauses) {
    clauses.forEach(clause -> session.execute(alterTable + clause));
  }
}
