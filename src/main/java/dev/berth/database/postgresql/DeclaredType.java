package dev.berth.database.postgresql;

import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Syntax;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * A type as a column or another type declares it. {@link #resolve} follows domains, arrays, ranges
 * and composite types down to the types that they are made of.
 *
 * @param builtIn its name in {@code pg_type} if it is built in, else empty
 * @param form its {@code typtype}; or {@code a} for an array, {@code s} for a type of strings, and
 *     {@code v} for another type that reads empty text as a value
 * @param delimiter what separates the elements of its arrays
 */
record DeclaredType(long oid, int modifier, String sql, String builtIn, char form, char delimiter) {

  /** The select list that {@link #read} takes, of a row {@code t} of pg_type and a modifier. */
  static final String FIELDS =
      """
      t.oid, %1$s, format_type(t.oid, %1$s),
      case when t.typnamespace = 'pg_catalog'::regnamespace then t.typname else '' end,
      case when t.typtype = 'e' and exists (
          select from pg_enum where enumtypid = t.oid and enumlabel = '') then 'v'
        when t.typtype <> 'b' then t.typtype::text
        when t.typinput = 'pg_catalog.array_in'::regproc then 'a'
        when (select proname from pg_proc where oid = t.typinput) in (
          'hstore_in', 'ltree_in', 'tsvectorin', 'tsqueryin', 'varbit_in', 'xml_in') then 'v'
        when t.typcategory = 'S' then 's' else 'b' end,
      t.typdelim""";

  /** An array's modifier is its elements'. A multirange is read by its range's bounds. */
  private static final String PARTS =
      """
      select %s from pg_type whole, lateral (
        select whole.typbasetype, whole.typtypmod, 0
        union all select whole.typelem, ?::int, 0 where whole.typtype = 'b'
        union all select rngsubtype, -1, 0 from pg_range where whole.oid in (rngtypid, rngmultitypid)
        union all select atttypid, atttypmod, attnum from pg_attribute
          where attrelid = whole.typrelid and attnum > 0 and not attisdropped
      ) part (type, modifier, place) join pg_type t on t.oid = part.type
      where whole.oid = ?::bigint::oid order by part.place"""
          .formatted(FIELDS.formatted("part.modifier"));

  /** Reads a row that starts with {@link #FIELDS}. */
  static DeclaredType read(ResultSet row) throws SQLException {
    return new DeclaredType(
        row.getLong(1),
        row.getInt(2),
        row.getString(3),
        row.getString(4),
        row.getString(5).charAt(0),
        row.getString(6).charAt(0));
  }

  /** Whether a type can change without its table: with lc_monetary, or by ALTER TYPE. */
  static boolean changesByItself(ColumnType type) {
    Syntax syntax = type.syntax();
    return syntax instanceof Syntax.Money
        || syntax == Syntax.Simple.UNUSABLE_MONEY
        || syntax instanceof Syntax.Composite
        || syntax.parts().stream().anyMatch(DeclaredType::changesByItself);
  }

  ColumnType resolve(Session session) {
    return resolve(session, sql);
  }

  /** {@code name} is that of the outermost domain, by which users know the type. */
  private ColumnType resolve(Session session, String name) {
    if (builtIn.equals("money")) {
      return money(session, name);
    }
    ColumnType type = PostgresTypes.of(builtIn, modifier, name);
    if (type.kind() != Kind.OTHER) {
      return type;
    }
    return switch (form) {
      case 's' -> PostgresTypes.string(name);
      case 'v' -> type.withSyntax(Syntax.Simple.MAY_BE_EMPTY);
      case 'd' -> parts(session).get(0).resolve(session, name);
      case 'a' -> {
        DeclaredType element = parts(session).get(0);
        yield type.withSyntax(new Syntax.Array(element.resolve(session), element.delimiter));
      }
      case 'r', 'm' ->
          type.withSyntax(new Syntax.Range(parts(session).get(0).resolve(session), form == 'm'));
      case 'c' ->
          type.withSyntax(
              new Syntax.Composite(
                  parts(session).stream().map(field -> field.resolve(session)).toList()));
      default -> type;
    };
  }

  /** A currency that the encoding lacks must not fail a load that has no amount in it. */
  private static ColumnType money(Session session, String name) {
    boolean inTransaction = !session.call(Connection::getAutoCommit);
    if (inTransaction) {
      session.execute("savepoint berth_money");
    }
    ColumnType type;
    try {
      type =
          PostgresTypes.money(
              session.one("select 1111111::money::text", row -> row.getString(1)), name);
    } catch (DatabaseException e) {
      if (PostgresErrors.fromServer(e).flatMap(PostgresErrors::missingCharacter).isEmpty()) {
        throw e;
      }
      if (inTransaction) {
        session.execute("rollback to savepoint berth_money");
      }
      type = ColumnType.of(Kind.OTHER, name).withSyntax(Syntax.Simple.UNUSABLE_MONEY);
    }
    if (inTransaction) {
      session.execute("release savepoint berth_money");
    }
    return type;
  }

  private List<DeclaredType> parts(Session session) {
    return session.query(PARTS, DeclaredType::read, modifier, oid);
  }
}
