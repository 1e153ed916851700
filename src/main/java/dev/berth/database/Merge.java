package dev.berth.database;

import dev.berth.table.Column;
import dev.berth.table.TableName;
import java.util.List;
import java.util.Map;

/**
 * An upsert or a delete: rows go into a staging table, and are matched on the key alone. That needs
 * no unique index, cannot overwrite a row that collides on another one, and leaves the columns that
 * the file lacks as they are. In the SQL, {@code t} is the table and {@code s} the stage.
 */
public abstract class Merge {
  protected final Session session;
  protected final Quoting quote;
  protected final TableName table;
  protected final WriteTarget stage;
  protected final List<String> names;
  protected final List<String> key;

  protected Merge(
      Session session,
      Quoting quote,
      TableName table,
      TableName stage,
      List<Column> columns,
      List<String> key) {
    this.session = session;
    this.quote = quote;
    this.table = table;
    this.stage = new WriteTarget(stage, columns, true);
    this.names = columns.stream().map(Column::name).toList();
    this.key = key;
  }

  /** Creates the stage, for a {@link RowWriter} to fill. */
  public abstract WriteTarget createStage();

  /** Readies the filled stage for joins, and drops all but the last row of each key. */
  public long dropSuperseded() {
    return session.execute(
        """
        delete from %1$s where %2$s in (
          select %2$s from (
            select %2$s, row_number() over (partition by %3$s order by %2$s desc) as place from %1$s
          ) ranked where place > 1)"""
            .formatted(quote.of(stage.table()), rowNumber(), quote.list(key)));
  }

  /** Updates the rows whose key is staged, and returns how many there were. */
  public long updateMatched() {
    List<String> values =
        stage.columns().stream().filter(this::needsSetting).map(Column::name).toList();
    if (values.isEmpty()) {
      return session.one("select count(*) from " + join(), row -> row.getLong(1));
    }
    return session.execute(update(values));
  }

  /**
   * Inserts the staged rows whose key is new, in the file's order.
   *
   * @param counters further columns, each to be numbered from above its value
   */
  public long insertUnmatched(Map<String, Long> counters) {
    StringBuilder columns = new StringBuilder(quote.list(names));
    StringBuilder values = new StringBuilder(columns);
    counters.forEach(
        (name, start) -> {
          columns.append(", ").append(quote.of(name));
          values.append(", ").append(rowNumber()).append(" + ").append(start);
        });
    return session.execute(
        "insert into %1$s (%2$s) %3$s select %7$s from %4$s s where %5$s order by %6$s"
            .formatted(
                quote.of(table),
                columns,
                insertOptions(),
                quote.of(stage.table()),
                unmatched(),
                rowNumber(),
                values));
  }

  public long deleteMatched() {
    return session.execute(
        "delete from %s t where exists (select 1 from %s s where %s)"
            .formatted(quote.of(table), quote.of(stage.table()), keysMatch()));
  }

  /** Removes the stage, if the end of its transaction does not. */
  public void dropStage() {}

  /** The statement that sets these columns of {@code t} from {@code s}. */
  protected abstract String update(List<String> values);

  /** The condition that the table has no row for {@code s}. */
  protected String unmatched() {
    return "not exists (select 1 from %s t where %s)".formatted(quote.of(table), keysMatch());
  }

  protected String insertOptions() {
    return "overriding system value";
  }

  /** A query for no rows, in the shape of the stage: with the table's types and collations. */
  protected String stageShape(String bigint) {
    return "select %s, cast(0 as %s) as %s from %s where 1 = 0"
        .formatted(quote.list(names), bigint, rowNumber(), quote.of(table));
  }

  protected String join() {
    return "%s t join %s s on %s".formatted(quote.of(table), quote.of(stage.table()), keysMatch());
  }

  protected String keysMatch() {
    return quote.each(key, "t.%1$s = s.%1$s", " and ");
  }

  /** An identity column may refuse to be set, even to the value that it has. */
  private boolean needsSetting(Column column) {
    String differs = "t.%1$s <> s.%1$s".formatted(quote.of(column.name()));
    return !key.contains(column.name())
        && (column.fill() != Column.Fill.IDENTITY
            || session.exists("select 1 from " + join() + " where " + differs + " limit 1"));
  }

  protected String rowNumber() {
    return quote.of(WriteTarget.ROW_NUMBER);
  }
}
