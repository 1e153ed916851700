package dev.berth.database.h2;

import dev.berth.database.Catalog;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Kind;
import dev.berth.table.Origin;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads H2's information schema. */
final class H2Catalog implements Catalog {
  private static final String NAMED = " where table_schema = ? and table_name = ?";

  @Override
  public String ownSchema(Session session) {
    return session.call(Connection::getSchema);
  }

  @Override
  public boolean isSystemSchema(String schema) {
    return schema.equals("information_schema") || schema.equals("pg_catalog");
  }

  @Override
  public boolean exists(Session session, TableName name) {
    return tableType(session, name).filter("BASE TABLE"::equals).isPresent();
  }

  @Override
  public List<TableName> tables(Session session, String schema) {
    return session.query(
        "select table_name from information_schema.tables"
            + " where table_schema = ? and table_type = 'BASE TABLE'",
        row -> new TableName(schema, row.getString(1)),
        schema);
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) {
    return exists(session, name) ? Optional.of(definition(session, name)) : Optional.empty();
  }

  /** Takes no lock: nothing but this process reaches the database, and it holds the lease. */
  @Override
  public Optional<Table> lockAndDescribe(Session session, TableName name) {
    Optional<String> type = tableType(session, name);
    if (type.isPresent() && !type.get().equals("BASE TABLE")) {
      throw new Refusal(Code.CONFLICT, name + " is a view, not a table. Load into a table.");
    }
    return type.map(found -> definition(session, name));
  }

  /** H2 would otherwise hold every row of the result before it gave the first. */
  @Override
  public void limitPreview(Session session) {
    session.execute("set lazy_query_execution true");
  }

  @Override
  public String asText(String quotedName, Column column, int mostCharacters) {
    String value =
        switch (column.type().kind()) {
          case TIMESTAMPTZ ->
              "replace(cast(" + quotedName + " at time zone 'UTC' as varchar), '+00', '')";
          case BINARY -> "'\\x' || lower(rawtohex(" + quotedName + "))";
          case BOOLEAN -> "lower(cast(" + quotedName + " as varchar))";
          default -> "cast(" + quotedName + " as varchar)";
        };
    return "left(" + value + ", " + mostCharacters + ")";
  }

  @Override
  public String standardText(String text, Kind kind) {
    return kind == Kind.DECIMAL && text.contains("E")
        ? new BigDecimal(text).toPlainString()
        : Catalog.super.standardText(text, kind);
  }

  private static Optional<String> tableType(Session session, TableName name) {
    return session.first(
        "select table_type from information_schema.tables" + NAMED,
        row -> row.getString(1),
        name.schema(),
        name.name());
  }

  private static Table definition(Session session, TableName name) {
    List<Column> columns =
        session.query(
            """
            select column_name, data_type,
              least(coalesce(character_maximum_length, numeric_precision, 0), 2147483647),
              coalesce(numeric_scale, datetime_precision, 0), is_nullable = 'YES',
              case when is_generated = 'ALWAYS' then 'GENERATED'
                when is_identity = 'YES' then 'IDENTITY'
                when column_default is not null then 'DEFAULT' else 'NULL' end,
              coalesce(remarks, '')
            from information_schema.columns"""
                + NAMED
                + " order by ordinal_position",
            H2Catalog::column,
            name.schema(),
            name.name());
    return new Table(name, columns, session.call(connection -> primaryKey(connection, name)));
  }

  private static Column column(ResultSet row) throws SQLException {
    return new Column(
        row.getString(1),
        H2Types.of(row.getString(2).toLowerCase(Locale.ROOT), row.getInt(3), row.getInt(4)),
        row.getBoolean(5),
        Column.Fill.valueOf(row.getString(6)),
        Origin.fromComment(row.getString(7)));
  }

  static List<String> primaryKey(Connection connection, TableName name) throws SQLException {
    Map<Integer, String> key = new TreeMap<>();
    try (ResultSet rows =
        connection.getMetaData().getPrimaryKeys(null, name.schema(), name.name())) {
      while (rows.next()) {
        key.put(rows.getInt("KEY_SEQ"), rows.getString("COLUMN_NAME"));
      }
    }
    return List.copyOf(key.values());
  }
}
