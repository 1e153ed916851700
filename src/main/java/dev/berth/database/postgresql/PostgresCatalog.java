package dev.berth.database.postgresql;

import dev.berth.database.Catalog;
import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Reads {@code pg_catalog}. */
final class PostgresCatalog implements Catalog {
  private static final String RELATION =
      """
      from pg_class c join pg_namespace n on n.oid = c.relnamespace
      where n.nspname = ?::name and c.relname = ?::name""";

  private static final String IS_TABLE = " and c.relkind in ('r', 'p')";

  /** The recursion looks through domains, and domains over domains, to the type beneath. */
  private static final String COLUMNS =
      """
      with recursive typed as (
        select attrelid, attnum, atttypid as type, atttypmod as modifier, false as has_default
        from pg_attribute
        where attrelid = (select c.oid %s) and attnum > 0 and not attisdropped
        union all
        select attrelid, attnum, t.typbasetype, greatest(modifier, t.typtypmod),
          has_default or t.typdefault is not null
        from typed join pg_type t on t.oid = type and t.typtype = 'd')
      select a.attname,
        case when t.typnamespace = 'pg_catalog'::regnamespace then t.typname else '' end,
        typed.modifier, format_type(a.atttypid, a.atttypmod), not a.attnotnull,
        case when a.attgenerated <> '' then 'GENERATED'
          when a.attidentity <> '' then 'IDENTITY'
          when a.atthasdef and (select pg_get_expr(adbin, adrelid) like 'nextval(%%' from pg_attrdef
            where adrelid = a.attrelid and adnum = a.attnum) then 'IDENTITY'
          when a.atthasdef or typed.has_default then 'DEFAULT' else 'NULL' end,
        (select array_position(conkey, a.attnum) from pg_constraint
          where conrelid = a.attrelid and contype = 'p')
      from typed join pg_attribute a using (attrelid, attnum)
      join pg_type t on t.oid = typed.type and t.typtype <> 'd'
      order by a.attnum"""
          .formatted(RELATION + IS_TABLE);

  private record Described(Column column, int placeInKey) {}

  private final Definitions definitions = new Definitions();

  @Override
  public String ownSchema(Session session) {
    return session
        .first(
            "select current_schema() where current_schema() is not null", row -> row.getString(1))
        .orElseThrow(
            () ->
                DatabaseException.unavailable(
                    "its search_path names no schema that this user may use", null));
  }

  @Override
  public boolean isSystemSchema(String schema) {
    return schema.startsWith("pg_") || schema.equals("information_schema");
  }

  @Override
  public boolean exists(Session session, TableName name) {
    return session.exists("select 1 " + RELATION + IS_TABLE, name.schema(), name.name());
  }

  @Override
  public List<TableName> tables(Session session, String schema) {
    return session.query(
        "select c.relname from pg_class c join pg_namespace n on n.oid = c.relnamespace"
            + " where n.nspname = ?::name"
            + IS_TABLE,
        row -> new TableName(schema, row.getString(1)),
        schema);
  }

  @Override
  public Optional<Table> describe(Session session, TableName name) {
    List<Described> described =
        session.query(COLUMNS, PostgresCatalog::column, name.schema(), name.name());
    if (described.isEmpty()) {
      return Optional.empty();
    }
    List<String> key =
        described.stream()
            .filter(each -> each.placeInKey() > 0)
            .sorted(Comparator.comparingInt(Described::placeInKey))
            .map(each -> each.column().name())
            .toList();
    return Optional.of(new Table(name, described.stream().map(Described::column).toList(), key));
  }

  @Override
  public Optional<Table> lockAndDescribe(Session session, TableName name) {
    Optional<String> kind =
        session.first(
            "select c.relkind " + RELATION, row -> row.getString(1), name.schema(), name.name());
    if (kind.isEmpty()) {
      return Optional.empty();
    }
    if (!kind.get().equals("r") && !kind.get().equals("p")) {
      throw new Refusal(
          Code.CONFLICT, name + " is a view or another object, not a table. Load into a table.");
    }
    Table columnless = new Table(name, List.of(), List.of());
    return Optional.of(
        definitions.lock(session, name, () -> describe(session, name).orElse(columnless)));
  }

  @Override
  public void limitPreview(Session session) {
    session.update("set local lock_timeout = '1s'");
  }

  @Override
  public String asText(String quotedName, Column column, int mostCharacters) {
    String value =
        switch (column.type().kind()) {
          case TIMESTAMPTZ -> "(" + quotedName + " at time zone 'UTC')";
          default -> quotedName;
        };
    return "left(" + value + "::text, " + mostCharacters + ")";
  }

  private static Described column(ResultSet row) throws SQLException {
    return new Described(
        new Column(
            row.getString(1),
            PostgresTypes.of(row.getString(2), row.getInt(3), row.getString(4)),
            row.getBoolean(5),
            Column.Fill.valueOf(row.getString(6))),
        row.getInt(7));
  }
}
