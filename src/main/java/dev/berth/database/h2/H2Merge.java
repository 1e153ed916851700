package dev.berth.database.h2;

import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;

/**
 * A merge through temporary tables on disk. H2 commits at DDL, so that all comes first or last. It
 * joins only by nested loops, so rows are matched once, in whichever direction has an index, and
 * are then reached by their row ids.
 */
final class H2Merge extends Merge {
  H2Merge(Session session, TableName table, List<Column> columns, List<String> key, int number) {
    super(session, H2Dialect.QUOTE, table, table.schema(), columns, key, number);
  }

  @Override
  public WriteTarget createStage() {
    dropStage();
    String create = "create cached local temporary table ";
    session.execute(create + staged + " as " + stageShape("bigint"));
    session.execute("create index on %s (%s, %s)".formatted(staged, quote.list(key), rowNumber()));
    session.execute(
        create + "%s (row_id bigint primary key, %s bigint)".formatted(found, rowNumber()));
    session.execute("create index on %s (%s)".formatted(found, rowNumber()));
    return stage;
  }

  /** By the index: H2 would hold a window's rows in memory. */
  @Override
  public long dropSuperseded() {
    return session.execute(
        "delete from %1$s t where exists (select 1 from %1$s s where %2$s and s.%3$s > t.%3$s)"
            .formatted(staged, keysMatch(), rowNumber()));
  }

  @Override
  public boolean isKeyUnique() {
    List<String> primary = session.call(connection -> H2Catalog.primaryKey(connection, table));
    return !primary.isEmpty() && key.containsAll(primary);
  }

  @Override
  public long deleteMatched() {
    session.execute(lockAndList());
    return session.execute(forFound("delete"));
  }

  @Override
  public void dropStage() {
    session.execute("drop table if exists " + staged + ", " + found);
  }

  /** Locks nothing: the lease's holder is the table's only writer. */
  @Override
  protected String lockAndList() {
    return "insert into %s select t._rowid_, s.%s from %s".formatted(found, rowNumber(), join());
  }

  @Override
  protected String updateFound(List<String> values) {
    return forFound(
        "update set (%1$s) = (select %1$s from %2$s s where %3$s)"
            .formatted(quote.list(values), staged, keysMatch()));
  }

  /** Only MERGE looks row ids up: UPDATE and DELETE would read the whole table. */
  private String forFound(String action) {
    return "merge into %s t using %s f on t._rowid_ = f.row_id when matched then %s"
        .formatted(quote.of(table), found, action);
  }
}
