package dev.berth.database;

import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * The statements of an upsert or a delete. Rows go into a staging table, and are matched on the key
 * alone. That needs no unique index, cannot overwrite a row that collides on another one, and
 * leaves the columns that the file lacks as they are.
 *
 * <p>A second temporary table lists the staged rows for which a row was found and locked, so that
 * each is either updated or inserted, whatever other clients write meanwhile. In the SQL, {@code t}
 * is the table, {@code s} the stage and {@code f} that list.
 */
public abstract class Merge {
  /** How many of the table's rows have a staged key, and how many of those an update took. */
  public record Matched(long found, long updated) {}

  protected final Session session;
  protected final Quoting quote;
  protected final TableName table;
  protected final WriteTarget stage;
  protected final String staged;
  protected final String found;
  protected final List<String> names;
  protected final List<String> key;

  /** The temporary tables go into {@code schema}, and have {@code number} in their names. */
  protected Merge(
      Session session,
      Quoting quote,
      TableName table,
      String schema,
      List<Column> columns,
      List<String> key,
      int number) {
    this.session = session;
    this.quote = quote;
    this.table = table;
    this.stage = new WriteTarget(new TableName(schema, "berth_stage_" + number), columns, true);
    this.staged = quote.of(stage.table());
    this.found = quote.of(new TableName(schema, "berth_found_" + number));
    this.names = columns.stream().map(Column::name).toList();
    this.key = key;
  }

  /**
   * Creates the stage, for a {@link RowWriter} to fill, and the list of found rows. This may
   * commit, so it comes before its transaction's rows.
   */
  public abstract WriteTarget createStage();

  /** Readies the filled stage for joins, and drops all but the last row of each key. */
  public abstract long dropSuperseded();

  /** Removes the temporary tables, if the end of their transaction does not. */
  public void dropStage() {}

  /** Whether an index keeps the table from having two rows with one key. */
  public abstract boolean isKeyUnique();

  /** The update that the staged rows stand for; it sets no column where the file has only keys. */
  public Change update() {
    return new Change(
        table,
        Change.Operation.UPDATE,
        join(),
        names.stream().filter(name -> !key.contains(name)).toList());
  }

  /** Locks the rows whose key is staged, lists them as found, and updates them. */
  public Matched updateMatched(Interceptors interceptors, ChangeGuard guard) {
    long count = session.execute(lockAndList());
    List<String> values =
        stage.columns().stream().filter(this::needsSetting).map(Column::name).toList();
    if (count == 0 || values.isEmpty()) {
      return new Matched(count, count);
    }
    Change change = new Change(table, Change.Operation.UPDATE, join() + " and " + listed(), values);
    long updated = guard.run(change, () -> session.execute(updateFound(values)));
    // Only an interceptor skips a locked row. MySQL's count may leave out those that stay the same.
    return new Matched(
        count, interceptors.onUpdate() == Interceptors.Mechanism.NONE ? count : updated);
  }

  /** Whether several of the table's rows were found for one key. */
  public boolean foundSeveral() {
    return session.exists(
        "select 1 from %s group by %s having count(*) > 1 limit 1".formatted(found, rowNumber()));
  }

  /** How many of the staged rows that are not listed as found have a row in the table now. */
  public long countUnlisted() {
    return session.one(
        "select count(distinct s.%s) from %s where %s".formatted(rowNumber(), join(), unlisted()),
        row -> row.getLong(1));
  }

  /** Drops the found rows from the stage, so that the rest can be matched again. */
  public void dropFound() {
    session.execute(
        "delete from %1$s where %2$s in (select %2$s from %3$s)"
            .formatted(staged, rowNumber(), found));
    session.execute("delete from " + found);
  }

  /**
   * Inserts the staged rows that were not found, in the file's order. If that fails, the
   * transaction can go on.
   *
   * @param counters further columns, each to be numbered from above its value
   * @param onConflict from {@link #onConflict}, or empty
   */
  public long insertUnlisted(Map<String, Long> counters, String onConflict) {
    StringBuilder columns = new StringBuilder(quote.list(names));
    StringBuilder values = new StringBuilder(quote.each(names, "s.%s", ", "));
    counters.forEach(
        (name, start) -> {
          columns.append(", ").append(quote.of(name));
          values.append(", s.").append(rowNumber()).append(" + ").append(start);
        });
    return session.execute(
        "insert into %s (%s) %s select %s from %s s where %s order by s.%s %s"
            .formatted(
                quote.of(table),
                columns,
                insertOptions(),
                values,
                staged,
                unlisted(),
                rowNumber(),
                onConflict));
  }

  /**
   * The clause that has an insert update a row that another client has just added with the same
   * key. Empty where the table allows none.
   */
  public String onConflict(Interceptors interceptors) {
    return "";
  }

  /** Whether the first insert should have that clause already. A plain one is usually quicker. */
  public boolean startsWithOnConflict() {
    return false;
  }

  /** Whether an insert failed on a unique index. */
  public boolean isDuplicate(DatabaseException failure) {
    return failure.getCause() instanceof SQLException e && "23505".equals(e.getSQLState());
  }

  /** The delete that the staged rows stand for. */
  public Change deletion() {
    return new Change(table, Change.Operation.DELETE, join(), List.of());
  }

  public abstract long deleteMatched();

  /** The statement that locks the rows whose key is staged, and lists them as found. */
  protected abstract String lockAndList();

  /** The statement that sets these columns of the found rows from the stage. */
  protected abstract String updateFound(List<String> values);

  protected String insertOptions() {
    return "overriding system value";
  }

  /** A query for no rows, in the shape of the stage: with the table's types and collations. */
  protected String stageShape(String bigint) {
    return "select %s, cast(0 as %s) as %s from %s where 1 = 0"
        .formatted(quote.list(names), bigint, rowNumber(), quote.of(table));
  }

  protected String join() {
    return "%s t join %s s on %s".formatted(quote.of(table), staged, keysMatch());
  }

  protected String keysMatch() {
    return quote.each(key, "t.%1$s = s.%1$s", " and ");
  }

  /** The condition that {@code s} is listed as found. */
  protected String listed() {
    return "exists (select 1 from %1$s f where f.%2$s = s.%2$s)".formatted(found, rowNumber());
  }

  protected boolean setsIdentity() {
    return stage.columns().stream()
        .anyMatch(column -> column.fill() == Column.Fill.IDENTITY && !key.contains(column.name()));
  }

  protected String rowNumber() {
    return quote.of(WriteTarget.ROW_NUMBER);
  }

  private String unlisted() {
    return "not " + listed();
  }

  /** An identity column may refuse to be set, even to the value that it has. */
  private boolean needsSetting(Column column) {
    String differs = "t.%1$s <> s.%1$s or (t.%1$s is null) <> (s.%1$s is null)";
    return !key.contains(column.name())
        && (column.fill() != Column.Fill.IDENTITY
            || session.exists(
                "select 1 from %s where %s limit 1"
                    .formatted(join(), differs.formatted(quote.of(column.name())))));
  }
}
