package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;
import static java.util.stream.Collectors.joining;

import dev.berth.database.Merge;
import dev.berth.database.Session;
import dev.berth.database.WriteTarget;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.TableName;
import java.util.List;
import java.util.Map;

/**
 * A merge through temporary tables, whose DDL leaves the transaction open. MySQL cannot name one
 * twice in a statement, so what a step finds out about the stage goes into a second.
 */
final class MysqlMerge extends Merge {
  private final String found;
  private final String staged;

  MysqlMerge(Session session, TableName table, List<Column> columns, List<String> key) {
    super(session, QUOTE, table, new TableName(table.schema(), "berth_stage"), columns, key);
    found = quote.of(new TableName(table.schema(), "berth_found"));
    staged = quote.of(stage.table());
  }

  @Override
  public WriteTarget createStage() {
    String numbered = "%1$s bigint not null primary key".formatted(rowNumber());
    create(staged, numbered + keyIndex(), stageShape("signed"));
    return stage;
  }

  @Override
  public long dropSuperseded() {
    long repeatedKeys =
        create(
            found,
            "key (" + rowNumber() + ")",
            "select %1$s, max(%2$s) as %2$s from %3$s group by %1$s having count(*) > 1"
                .formatted(quote.list(key), rowNumber(), staged));
    return repeatedKeys == 0
        ? 0
        : session.execute(
            "delete s from %1$s t join %2$s s on %3$s and s.%4$s < t.%4$s"
                .formatted(
                    found, staged, quote.each(key, "t.%1$s <=> s.%1$s", " and "), rowNumber()));
  }

  /**
   * Also notes which staged rows have a match. A join can use the stage's index where the table has
   * none on the key, whereas NOT EXISTS would read the table once for every row.
   */
  @Override
  public long updateMatched() {
    if (names.size() > key.size()) {
      super.updateMatched();
    }
    return create(
        found, "key (" + rowNumber() + ")", "select s." + rowNumber() + " from " + join());
  }

  /** The server asks for the required columns that the file lacks even to insert no rows. */
  @Override
  public long insertUnmatched(Map<String, Long> counters) {
    return session.exists("select 1 from " + staged + " s where " + unmatched() + " limit 1")
        ? super.insertUnmatched(counters)
        : 0;
  }

  @Override
  public long deleteMatched() {
    return session.execute("delete t from " + join());
  }

  @Override
  public void dropStage() {
    session.execute("drop temporary table if exists " + staged + ", " + found);
  }

  @Override
  protected String update(List<String> values) {
    return "update " + join() + " set " + quote.each(values, "t.%1$s = s.%1$s", ", ");
  }

  @Override
  protected String unmatched() {
    return "not exists (select 1 from %1$s t where t.%2$s = s.%2$s)".formatted(found, rowNumber());
  }

  @Override
  protected String insertOptions() {
    return "";
  }

  private long create(String name, String definitions, String query) {
    session.execute("drop temporary table if exists " + name);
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
