package dev.berth.database.postgresql;

import dev.berth.database.Change;
import dev.berth.database.ChangeGuard;
import dev.berth.database.DatabaseException;
import dev.berth.database.Interceptors;
import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A merge through temporary tables that end with their transaction. */
final class PostgresMerge extends Merge {
  /**
   * The unique indexes that hold for every row at once and have only columns of the key, each with
   * whether it has them all. A parent's index does not cover the tables that inherit from it.
   */
  private static final String UNIQUE_INDEXES =
      """
      select indnkeyatts = cardinality(?::name[]) from pg_index join pg_class c on c.oid = indrelid
      where indrelid = ?::regclass and indisunique and indimmediate and indisvalid
        and indpred is null and indexprs is null and (c.relkind = 'p' or not c.relhassubclass)
        and array(select attname from pg_attribute
          where attrelid = indrelid and attnum = any (indkey[0:indnkeyatts - 1])) <@ ?::name[]""";

  private @Nullable List<Boolean> uniqueIndexes;

  PostgresMerge(
      Session session, TableName table, List<Column> columns, List<String> key, int number) {
    super(session, PostgresDialect.QUOTE, table, "pg_temp", columns, key, number);
  }

  @Override
  public WriteTarget createStage() {
    session.execute(
        "create temporary table %s on commit drop as %s; create temporary table %s (%s bigint) on commit drop"
            .formatted(staged, stageShape("bigint"), found, rowNumber()));
    return stage;
  }

  @Override
  public long dropSuperseded() {
    session.execute("analyze %s (%s, %s)".formatted(staged, quote.list(key), rowNumber()));
    return session.execute(
        """
        delete from %1$s where %2$s in (
          select %2$s from (
            select %2$s, row_number() over (partition by %3$s order by %2$s desc) as place from %1$s
          ) ranked where place > 1)"""
            .formatted(staged, rowNumber(), quote.list(key)));
  }

  @Override
  public boolean isKeyUnique() {
    return !uniqueIndexes().isEmpty();
  }

  /**
   * Where no trigger, rule or policy can skip a row, the update itself lists the rows, which saves
   * a pass.
   */
  @Override
  public Matched updateMatched(Interceptors interceptors, ChangeGuard guard) {
    Change change = update();
    if (interceptors.onUpdate() != Interceptors.Mechanism.NONE
        || interceptors.rowSecurity()
        || setsIdentity()
        || change.columns().isEmpty()) {
      return super.updateMatched(interceptors, guard);
    }
    String sql =
        "with updated as (%s returning s.%s) insert into %s select * from updated"
            .formatted(update(change.columns()), rowNumber(), found);
    long count = guard.run(change, () -> session.execute(sql));
    return new Matched(count, count);
  }

  @Override
  public long insertUnlisted(Map<String, Long> counters, String onConflict) {
    session.execute("savepoint berth_insert");
    try {
      return super.insertUnlisted(counters, onConflict);
    } catch (DatabaseException e) {
      if (isDuplicate(e)) {
        session.execute("rollback to savepoint berth_insert");
      }
      throw e;
    }
  }

  @Override
  public String onConflict(Interceptors interceptors) {
    if (!uniqueIndexes().contains(true)
        || interceptors.onInsert() == Interceptors.Mechanism.RULE
        || interceptors.onUpdate() == Interceptors.Mechanism.RULE
        || setsIdentity()) {
      return "";
    }
    List<String> values = update().columns();
    return "on conflict (%s) do %s"
        .formatted(
            quote.list(key),
            values.isEmpty()
                ? "nothing"
                : "update set " + quote.each(values, "%1$s = excluded.%1$s", ", "));
  }

  @Override
  public long deleteMatched() {
    return session.execute(
        "delete from %s t where exists (select 1 from %s s where %s)"
            .formatted(quote.of(table), staged, keysMatch()));
  }

  @Override
  protected String lockAndList() {
    return "insert into %s select s.%s from %s for no key update of t"
        .formatted(found, rowNumber(), join());
  }

  @Override
  protected String updateFound(List<String> values) {
    return update(values) + " and " + listed();
  }

  private String update(List<String> values) {
    return "update %s t set %s from %s s where %s"
        .formatted(quote.of(table), quote.each(values, "%1$s = s.%1$s", ", "), staged, keysMatch());
  }

  private List<Boolean> uniqueIndexes() {
    if (uniqueIndexes == null) {
      String[] columns = key.toArray(String[]::new);
      uniqueIndexes =
          session.query(
              UNIQUE_INDEXES, row -> row.getBoolean(1), columns, quote.of(table), columns);
    }
    return uniqueIndexes;
  }
}
