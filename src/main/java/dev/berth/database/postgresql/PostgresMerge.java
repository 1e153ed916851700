package dev.berth.database.postgresql;

import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;

/** A merge through a temporary table that ends with its transaction. */
final class PostgresMerge extends Merge {
  PostgresMerge(Session session, TableName table, List<Column> columns, List<String> key) {
    super(
        session,
        PostgresDialect.QUOTE,
        table,
        new TableName("pg_temp", "berth_stage"),
        columns,
        key);
  }

  @Override
  public WriteTarget createStage() {
    session.execute("create temporary table berth_stage on commit drop as " + stageShape("bigint"));
    return stage;
  }

  @Override
  public long dropSuperseded() {
    session.execute("analyze " + quote.of(stage.table()) + " (" + quote.list(key) + ")");
    return super.dropSuperseded();
  }

  @Override
  protected String update(List<String> values) {
    return "update %s t set %s from %s s where %s"
        .formatted(
            quote.of(table),
            quote.each(values, "%1$s = s.%1$s", ", "),
            quote.of(stage.table()),
            keysMatch());
  }
}
