package dev.berth.database.postgresql;

import static java.util.Objects.requireNonNull;

import dev.berth.database.Catalog;
import dev.berth.database.DatabaseException;
import dev.berth.database.Reference;
import dev.berth.database.Session;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Origin;
import dev.berth.table.Table;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads {@code pg_catalog}. */
final class PostgresCatalog implements Catalog {
  private static final String RELATION =
      """
      from pg_class c join pg_namespace n on n.oid = c.relnamespace
      where n.nspname = ?::name and c.relname = ?::name""";

  private static final String IS_TABLE = " and c.relkind in ('r', 'p')";

  private static final String COLUMNS =
      """
      select %s, a.attname, not a.attnotnull,
        case when a.attgenerated <> '' then 'GENERATED'
          when a.attidentity <> '' then 'IDENTITY'
          when a.atthasdef and (select pg_get_expr(adbin, adrelid) like 'nextval(%%' from pg_attrdef
            where adrelid = a.attrelid and adnum = a.attnum) then 'IDENTITY'
          when a.atthasdef or t.typdefault is not null then 'DEFAULT'
          when exists (select from pg_partition_ancestors(a.attrelid) above
            join pg_attribute up on up.attrelid = above.relid and up.attname = a.attname
            where pg_get_serial_sequence(above.relid::text, up.attname) is not null) then 'IDENTITY_ABOVE'
          else 'NULL' end,
        (select array_position(conkey, a.attnum) from pg_constraint
          where conrelid = a.attrelid and contype = 'p'),
        array(select regexp_matches(col_description(a.attrelid, a.attnum), 'berth:[a-z0-9=]+', 'g'))::text
      from pg_attribute a join pg_type t on t.oid = a.atttypid
      where a.attrelid = (select c.oid %s) and a.attnum > 0 and not a.attisdropped
      order by a.attnum"""
          .formatted(DeclaredType.FIELDS.formatted("a.atttypmod"), RELATION + IS_TABLE);

  /**
   * The start of a text. SQL_ASCII counts bytes, so there the last character is dropped: it is
   * either the added space, or one that may have been cut in two.
   */
  private static final String START =
      """
      case when getdatabaseencoding() <> 'SQL_ASCII' then left(%1$s, %2$s) else
        regexp_replace(left(%1$s || ' ', 4 * %2$s + 4), $$[^\\x80-\\xbf][\\x80-\\xbf]*\\Z$$, '') end""";

  /**
   * The places of children and parents in a list of names. A partition has the keys of its tree.
   */
  private static final String REFERENCES =
      """
      with named as (
        select place::int - 1 as place, coalesce(pg_partition_root(name::regclass), name::regclass) as root
        from unnest(?::text[]) with ordinality given (name, place))
      select distinct child.place, parent.place, k.condeferrable from pg_constraint k
      join named child on child.root = coalesce(pg_partition_root(k.conrelid), k.conrelid::regclass)
      join named parent on parent.root = coalesce(pg_partition_root(k.confrelid), k.confrelid::regclass)
      where k.contype = 'f' and child.root <> parent.root""";

  private record Described(
      DeclaredType type,
      String name,
      boolean nullable,
      Column.Fill fill,
      int placeInKey,
      Origin origin) {}

  private final DefinitionCache definitions = new DefinitionCache();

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
            .map(Described::name)
            .toList();
    Map<DeclaredType, ColumnType> types = new HashMap<>();
    described.forEach(each -> types.computeIfAbsent(each.type(), type -> type.resolve(session)));
    List<Column> columns =
        described.stream()
            .map(
                each ->
                    new Column(
                        each.name(),
                        requireNonNull(types.get(each.type())),
                        each.nullable(),
                        each.fill(),
                        each.origin()))
            .toList();
    return Optional.of(new Table(name, columns, key));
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
    Table known = definitions.lock(session, name, () -> describe(session, name).orElse(columnless));
    return known.columns().stream().map(Column::type).anyMatch(DeclaredType::changesByItself)
        ? describe(session, name)
        : Optional.of(known);
  }

  @Override
  public List<Reference> references(Session session, List<TableName> tables) {
    Object names = tables.stream().map(PostgresDialect.QUOTE::of).toArray(String[]::new);
    return session.query(
        REFERENCES,
        row ->
            new Reference(tables.get(row.getInt(1)), tables.get(row.getInt(2)), row.getBoolean(3)),
        names);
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
          // Money would be shown in the notation of the server's locale.
          case DECIMAL -> quotedName + "::numeric";
          default -> quotedName;
        };
    return START.formatted(value + "::text", mostCharacters);
  }

  private static Described column(ResultSet row) throws SQLException {
    return new Described(
        DeclaredType.read(row),
        row.getString(7),
        row.getBoolean(8),
        Column.Fill.valueOf(row.getString(9)),
        row.getInt(10),
        Origin.fromComment(row.getString(11)));
  }
}
