package dev.berth.database.h2;

import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;

/**
 * A merge through a temporary table on disk. H2 commits at DDL, so that all comes first or last.
 */
final class H2Merge extends Merge {
  H2Merge(Session session, TableName table, List<Column> columns, List<String> key) {
    super(
        session,
        H2Dialect.QUOTE,
        table,
        new TableName(table.schema(), "berth_stage"),
        columns,
        key);
  }

  @Override
  public WriteTarget createStage() {
    dropStage();
    String name = quote.of(stage.table());
    session.execute("create cached local temporary table " + name + " as " + stageShape("bigint"));
    session.execute("create index on " + name + " (" + quote.list(key) + ")");
    return stage;
  }

  /** By the index: H2 would hold a window's rows in memory. */
  @Override
  public long dropSuperseded() {
    return session.execute(
        "delete from %1$s t where exists (select 1 from %1$s s where %2$s and s.%3$s > t.%3$s)"
            .formatted(quote.of(stage.table()), keysMatch(), rowNumber()));
  }

  @Override
  public void dropStage() {
    session.execute("drop table if exists " + quote.of(stage.table()));
  }

  @Override
  protected String update(List<String> values) {
    return "update %1$s t set (%2$s) = (select %2$s from %3$s s where %4$s) where exists (select 1 from %3$s s where %4$s)"
        .formatted(quote.of(table), quote.list(values), quote.of(stage.table()), keysMatch());
  }
}
