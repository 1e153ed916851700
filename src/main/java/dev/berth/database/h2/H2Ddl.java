package dev.berth.database.h2;

import dev.berth.database.Ddl;
import dev.berth.database.Session;
import java.util.List;

/** DDL, each statement of which commits the open transaction. */
final class H2Ddl extends Ddl {
  H2Ddl() {
    super(H2Dialect.QUOTE);
  }

  /** H2 takes one change a statement. */
  @Override
  protected void alter(Session session, String alterTable, List<String> clauses) {
    clauses.forEach(clause -> session.execute(alterTable + clause));
  }
}
