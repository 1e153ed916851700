package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;
import static java.util.stream.Collectors.joining;

import dev.berth.database.DatabaseException;
import dev.berth.database.Interceptors;
import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.TableName;
import java.util.List;

/**
 * A merge through temporary tables, whose DDL leaves the transaction open. MySQL cannot name one
 * twice in a statement, and may require each to have a primary key.
 */
final class MysqlMerge extends Merge {
  private static final int DUPLICATE = 1062;
  private static final int SUBQUERY_HAS_SEVERAL_ROWS = 1242;

  /** The last row of each key that the stage has more than once. */
  private final String repeated;

  MysqlMerge(Session session, TableName table, List<Column> columns, List<String> key, int number) {
    super(session, QUOTE, table, table.schema(), columns, key, number);
    repeated = quote.of(new TableName(table.schema(), "berth_repeated_" + number));
  }

  @Override
  public WriteTarget createStage() {
    dropStage();
    create(staged, numbered() + keyIndex(), stageShape("signed"));
    create(
        found,
        "place bigint auto_increment primary key, %1$s bigint not null, key (%1$s)"
            .formatted(rowNumber()),
        "");
    return stage;
  }

  @Override
  public long dropSuperseded() {
    long repeatedKeys =
        create(
            repeated,
            numbered(),
            "select %1$s, max(%2$s) as %2$s from %3$s group by %1$s having count(*) > 1"
                .formatted(quote.list(key), rowNumber(), staged));
    return repeatedKeys == 0
        ? 0
        : session.execute(
            "delete s from %1$s t join %2$s s on %3$s and s.%4$s < t.%4$s"
                .formatted(
                    repeated, staged, quote.each(key, "t.%1$s <=> s.%1$s", " and "), rowNumber()));
  }

  @Override
  public boolean isKeyUnique() {
    return MysqlCatalog.uniqueIndexes(session, table).stream().anyMatch(key::containsAll);
  }

  /**
   * The clause acts on a collision in any unique index. So its first assignment fails, by a
   * subquery of two rows, unless the row that is in the way has the same key.
   */
  @Override
  public String onConflict(Interceptors interceptors) {
    // The name goes into a pattern.
    String target = quote.of(table).replace("%", "%%");
    String first = quote.of(table) + "." + quote.of(key.get(0));
    return "on duplicate key update %1$s = (select %1$s union all select %1$s from dual where (%2$s) is not true)%3$s"
        .formatted(
            first,
            quote.each(key, target + ".%1$s = s.%1$s", " and "),
            quote.each(update().columns(), ", " + target + ".%1$s = s.%1$s", ""));
  }

  /** Undoing a failed insert leaves gap locks, on which a client that waited for it deadlocks. */
  @Override
  public boolean startsWithOnConflict() {
    return true;
  }

  @Override
  public boolean isDuplicate(DatabaseException failure) {
    return MysqlErrors.is(failure, DUPLICATE) || MysqlErrors.is(failure, SUBQUERY_HAS_SEVERAL_ROWS);
  }

  @Override
  public long deleteMatched() {
    return session.execute("delete t from " + join());
  }

  @Override
  public void dropStage() {
    session.execute("drop temporary table if exists %s, %s, %s".formatted(staged, found, repeated));
  }

  @Override
  protected String lockAndList() {
    return "insert into %1$s (%2$s) select s.%2$s from %3$s for update"
        .formatted(found, rowNumber(), join());
  }

  @Override
  protected String updateFound(List<String> values) {
    return "update %1$s join %2$s f on f.%3$s = s.%3$s set %4$s"
        .formatted(join(), found, rowNumber(), quote.each(values, "t.%1$s = s.%1$s", ", "));
  }

  @Override
  protected String insertOptions() {
    return "";
  }

  private String numbered() {
    return rowNumber() + " bigint not null primary key";
  }

  private long create(String name, String definitions, String query) {
    return MysqlDdl.executeWide(
        session,
        "create temporary table %s (%s) engine = InnoDB row_format = dynamic %s"
            .formatted(name, definitions, query));
  }

  /** Long values are indexed by their start, and JSON or shapes not at all. */
  private String keyIndex() {
    List<Column> columns =
        stage.columns().stream()
            .filter(column -> key.contains(column.name()))
            .filter(column -> column.type().kind() != Kind.JSON)
            .filter(column -> !MysqlTypes.isSpatial(column.type()))
            .toList();
    int length = MysqlDdl.keyLength(columns);
    return columns.isEmpty()
        ? ""
        : columns.stream()
            .map(column -> quote.of(column.name()) + prefix(column.type(), length))
            .collect(joining(", ", ", key (", ")"));
  }

  private static String prefix(ColumnType type, int length) {
    return MysqlTypes.hasLength(type)
        ? "(" + Math.min(length, Math.min(type.precision(), type.max())) + ")"
        : "";
  }
}
