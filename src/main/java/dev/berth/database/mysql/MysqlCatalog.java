package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.berth.database.Catalog;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Origin;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Reads the information schema. A schema is what MySQL also calls a database. */
final class MysqlCatalog implements Catalog {
  static final String NAMED = " where table_schema = ? and table_name = ?";

  private static final Set<String> SYSTEM_SCHEMAS =
      Set.of("information_schema", "mysql", "performance_schema", "sys");

  private static final String IS_TABLE = "table_type in ('BASE TABLE', 'SYSTEM VERSIONED')";

  /** Under a character set other than UTF-8, only the server can count a value's bytes. */
  private static final String COLUMNS =
      """
      select column_name, column_type, coalesce(character_maximum_length, numeric_precision, 0),
        coalesce(numeric_scale, datetime_precision, -1),
        case when character_set_name not like 'utf8%' then 4294967295 else character_octet_length end,
        column_comment, is_nullable = 'YES', column_default, extra
      from information_schema.columns"""
          + NAMED
          + " order by ordinal_position";

  private record CatalogEntry(String name, boolean isTable, String engine, boolean transactional) {}

  @Override
  public String ownSchema(Session session) {
    return session
        .first("select database() from dual where database() is not null", row -> row.getString(1))
        .orElseThrow(
            () ->
                DatabaseException.unavailable(
                    "berth.db.url names no database. Put its name after the port, as in :3306/sales",
                    null));
  }

  @Override
  public boolean isSystemSchema(String schema) {
    return SYSTEM_SCHEMAS.contains(schema);
  }

  @Override
  public boolean exists(Session session, TableName name) {
    return find(session, name).filter(CatalogEntry::isTable).isPresent();
  }

  @Override
  public List<TableName> tables(Session session, String schema) {
    return session.query(
        "select table_name from information_schema.tables where table_schema = ? and " + IS_TABLE,
        row -> new TableName(schema, row.getString(1)),
        schema);
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) {
    return exists(session, name) ? Optional.of(definition(session, name)) : Optional.empty();
  }

  @Override
  public Optional<Table> lockAndDescribe(Session session, TableName name) {
    CatalogEntry found = find(session, name).orElse(null);
    if (found == null) {
      return Optional.empty();
    }
    if (!found.isTable()) {
      throw new Refusal(
          Code.CONFLICT, name + " is a view or a sequence, not a table. Load into a table.");
    }
    if (!found.transactional()) {
      throw new Refusal(
          Code.CONFLICT,
          "%s has the engine %s, which has no transactions, so a failed load could not be undone. Convert it with ALTER TABLE … ENGINE=InnoDB."
              .formatted(name, found.engine()));
    }
    // A transaction keeps the metadata lock of every table that it has named.
    session.execute("select 1 from " + QUOTE.of(name) + " limit 0");
    return Optional.of(definition(session, name));
  }

  @Override
  public void limitPreview(Session session) {
    session.execute("set lock_wait_timeout = 1, time_zone = '+00:00'");
  }

  @Override
  public String asText(String quotedName, Column column, int mostCharacters) {
    ColumnType type = column.type();
    String value =
        switch (type.kind()) {
          case BOOLEAN -> "case %1$s + 0 when 0 then 'false' when 1 then 'true' else %1$s + 0 end";
          case BIGINT, DECIMAL ->
              type.equals(MysqlTypes.NEW_DECIMAL)
                  ? "trim(trailing '.' from trim(trailing '0' from %s))"
                  : "%s + 0";
          // By itself a float is shown with six digits.
          case REAL -> "cast(%s as double)";
          // A backslash in a literal would depend on the sql_mode.
          case BINARY -> "concat(char(92 using ascii), 'x', lower(hex(left(%s, %s))))";
          default -> MysqlTypes.isSpatial(type) ? "st_astext(%s)" : "%s";
        };
    return "left(convert(%s using utf8mb4), %s)"
        .formatted(value.formatted(quotedName, mostCharacters), mostCharacters);
  }

  @Override
  public String standardText(String text, Kind kind) {
    return switch (kind) {
      case REAL -> Float.toString(Float.parseFloat(text));
      case TIME, TIMESTAMP, TIMESTAMPTZ ->
          Catalog.super.standardText(text.replaceFirst("\\.0+$|(\\.[0-9]*[1-9])0+$", "$1"), kind);
      default -> text;
    };
  }

  /** The columns of each unique index. A part that is an expression has an empty name. */
  static Collection<List<String>> uniqueIndexes(Session session, TableName table) {
    return session
        .query(
            "select index_name, coalesce(column_name, '') from information_schema.statistics"
                + NAMED
                + " and non_unique = 0",
            row -> Map.entry(row.getString(1), row.getString(2)),
            table.schema(),
            table.name())
        .stream()
        .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())))
        .values();
  }

  /** The name is compared again here: with lower_case_table_names the server ignores its case. */
  private static Optional<CatalogEntry> find(Session session, TableName name) {
    return session
        .query(
            "select table_name, "
                + IS_TABLE
                + ", engine, engine = 'InnoDB' or engine in"
                + " (select engine from information_schema.engines where transactions = 'YES')"
                + " from information_schema.tables"
                + NAMED,
            row ->
                new CatalogEntry(
                    row.getString(1), row.getBoolean(2), row.getString(3), row.getBoolean(4)),
            name.schema(),
            name.name())
        .stream()
        .filter(found -> found.name().equals(name.name()))
        .findFirst();
  }

  private static Table definition(Session session, TableName name) {
    boolean mariaDb = session.call(connection -> DriverConnection.of(connection).isMariaDb());
    List<Column> columns =
        session.query(COLUMNS, row -> column(row, mariaDb), name.schema(), name.name());
    List<String> key =
        session.query(
            "select column_name from information_schema.statistics"
                + NAMED
                + " and index_name = 'PRIMARY' order by seq_in_index",
            row -> row.getString(1),
            name.schema(),
            name.name());
    return new Table(name, mariaDb ? withJson(session, name, columns) : columns, key);
  }

  private static Column column(ResultSet row, boolean mariaDb) throws SQLException {
    String extra = Objects.requireNonNullElse(row.getString(9), "");
    String fallback = row.getString(8);
    Column.Fill fill;
    if (extra.contains("auto_increment")) {
      fill = Column.Fill.IDENTITY;
    } else if (extra.contains(" GENERATED")) {
      fill = Column.Fill.GENERATED;
    } else {
      // MariaDB gives a default as an expression, and MySQL as its value.
      boolean none = fallback == null || (mariaDb && fallback.equals("NULL"));
      fill = none ? Column.Fill.NULL : Column.Fill.DEFAULT;
    }
    MysqlTypes.CatalogType declared =
        new MysqlTypes.CatalogType(
            row.getString(2),
            row.getLong(3),
            row.getInt(4),
            row.getLong(5),
            Objects.requireNonNullElse(row.getString(6), ""),
            fill == Column.Fill.IDENTITY);
    return new Column(
        row.getString(1),
        MysqlTypes.of(declared),
        row.getBoolean(7),
        fill,
        Origin.fromComment(declared.comment()));
  }

  /** MariaDB's JSON is a longtext with a check that is named after the column. */
  private static List<Column> withJson(Session session, TableName name, List<Column> columns) {
    if (columns.stream().noneMatch(MysqlCatalog::isLongText)) {
      return columns;
    }
    List<String> checked =
        session.query(
            """
            select constraint_name from information_schema.check_constraints
            where constraint_schema = ? and table_name = ? and check_clause like 'json_valid(%'""",
            row -> row.getString(1), name.schema(), name.name());
    return columns.stream()
        .map(
            column ->
                isLongText(column) && checked.contains(column.name())
                    ? column.withType(ColumnType.of(Kind.JSON, "longtext"))
                    : column)
        .toList();
  }

  private static boolean isLongText(Column column) {
    return column.type().sql().equals("longtext");
  }
}
