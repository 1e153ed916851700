package dev.berth.database.h2;

import dev.berth.database.Session;
import dev.berth.database.TracedCascades;
import java.util.List;

/** Locks nothing: the lease's holder is the table's only writer. */
final class H2Cascades extends TracedCascades {
  H2Cascades(Session session) {
    super(session, H2Dialect.QUOTE);
  }

  @Override
  protected long lock(String rows) {
    return session.one("select count(*) from " + rows, row -> row.getLong(1));
  }

  @Override
  protected String differs(String column) {
    return "t.%1$s is distinct from s.%1$s".formatted(quote.of(column));
  }

  @Override
  protected String hash(List<String> values) {
    return "ora_hash(concat_ws(',', " + String.join(", ", values) + "))";
  }
}
