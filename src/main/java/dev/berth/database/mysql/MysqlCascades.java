package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;
import static java.util.stream.Collectors.joining;

import dev.berth.database.Change;
import dev.berth.database.DatabaseException;
import dev.berth.database.ForeignKey;
import dev.berth.database.ForeignKey.Action;
import dev.berth.database.Session;
import dev.berth.database.TracedCascades;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Takes the foreign keys from InnoDB's own dictionary. The standard information schema leaves out
 * the tables on which the user has no right, though their rows cascade all the same.
 */
final class MysqlCascades extends TracedCascades {
  /** Takes the dictionary's table, then the two parts of the child's name and of the parent's. */
  private static final String KEYS =
      """
      select f.id, %2$s, %3$s, f.type, c.for_col_name, c.ref_col_name
      from information_schema.%1$s f join information_schema.%1$s_cols c on c.id = binary f.id
      where concat(%4$s, '/', %5$s) = ?
        and (@@lower_case_table_names > 0 or concat(%4$s, '/', %5$s) = binary ?)
      order by c.pos""";

  private static final int DELETE_CASCADE = 1;
  private static final int DELETE_SET_NULL = 2;
  private static final int UPDATE_CASCADE = 4;
  private static final int UPDATE_SET_NULL = 8;

  private record KeyColumn(String id, ForeignKey key, String column, String referenced) {}

  private boolean dictionaryDenied;

  MysqlCascades(Session session) {
    super(session, QUOTE);
  }

  @Override
  protected List<ForeignKey> foreignKeys(TableName parent) {
    if (!dictionaryDenied) {
      try {
        return withNulling(parent, fromDictionary(parent));
      } catch (DatabaseException e) {
        if (!e.is(Code.FORBIDDEN)) {
          throw e;
        }
        dictionaryDenied = true;
      }
    }
    return super.foreignKeys(parent);
  }

  /** An update matters only if it changes a column that a foreign key would refer to. */
  @Override
  protected Optional<String> unseenKeys(Change change) {
    return dictionaryDenied && (change.deletes() || changesUniqueColumn(change))
        ? Optional.of(
            "Berth's database user lacks the right PROCESS, without which it does not see every foreign key. Grant it")
        : Optional.empty();
  }

  @Override
  protected long lock(String rows) {
    return session.one("select count(*) from " + rows + " for update", row -> row.getLong(1));
  }

  /** A new child locks its parent only in the index that it refers to. */
  @Override
  protected void lockReferenced(Change change, ForeignKey key) {
    lock(
        "%s straight_join %s p on %s"
            .formatted(
                change.rows(),
                quote.of(change.table()),
                quote.each(key.referenced(), "p.%1$s = t.%1$s", " and ")));
  }

  /** By bytes, as InnoDB compares: a change of case cascades too. */
  @Override
  protected String differs(String column) {
    return "not (cast(t.%1$s as binary) <=> cast(s.%1$s as binary))".formatted(quote.of(column));
  }

  @Override
  protected String hash(List<String> values) {
    return values.stream()
        .map(value -> "hex(cast(" + value + " as binary))")
        .collect(joining(", ", "crc32(concat_ws(',', ", "))"));
  }

  /** {@link SelfReferences} may null a table's references to itself before it deletes its rows. */
  private static List<ForeignKey> withNulling(TableName parent, List<ForeignKey> keys) {
    List<String> nulled =
        keys.stream()
            .filter(key -> key.child().equals(parent))
            .flatMap(key -> key.columns().stream())
            .toList();
    return keys.stream()
        .map(
            key ->
                key.onDelete() == Action.NONE
                        && key.onUpdate() != Action.NONE
                        && key.referenced().stream().anyMatch(nulled::contains)
                    ? new ForeignKey(
                        key.child(), key.columns(), key.referenced(), Action.SET, key.onUpdate())
                    : key)
        .toList();
  }

  private boolean changesUniqueColumn(Change change) {
    String differences =
        MysqlCatalog.uniqueIndexes(session, change.table()).stream()
            .flatMap(List::stream)
            .filter(change.columns()::contains)
            .map(this::differs)
            .collect(joining(" or "));
    return !differences.isEmpty()
        && session.exists("select 1 from " + change.rows() + " where " + differences + " limit 1");
  }

  private List<ForeignKey> fromDictionary(TableName parent) {
    boolean mariaDb = session.call(connection -> DriverConnection.of(connection).isMariaDb());
    // MariaDB spells these names as it does their files.
    String name = mariaDb ? "convert(convert(binary %s using filename) using utf8mb4)" : "%s";
    String schema = name.formatted("substring_index(%1$s, '/', 1)");
    String table = name.formatted("substring(%1$s, locate('/', %1$s) + 1)");
    String sql =
        KEYS.formatted(
            mariaDb ? "innodb_sys_foreign" : "innodb_foreign",
            schema.formatted("f.for_name"),
            table.formatted("f.for_name"),
            schema.formatted("f.ref_name"),
            table.formatted("f.ref_name"));
    String path = parent.schema() + "/" + parent.name();
    Map<String, ForeignKey> keys = new LinkedHashMap<>();
    for (KeyColumn part : session.query(sql, MysqlCascades::part, path, path)) {
      keys.computeIfAbsent(part.id(), id -> part.key()).add(part.column(), part.referenced());
    }
    return List.copyOf(keys.values());
  }

  private static KeyColumn part(ResultSet row) throws SQLException {
    int type = row.getInt(4);
    ForeignKey key =
        ForeignKey.of(
            new TableName(row.getString(2), row.getString(3)),
            action(type, DELETE_CASCADE, DELETE_SET_NULL),
            action(type, UPDATE_CASCADE, UPDATE_SET_NULL));
    return new KeyColumn(row.getString(1), key, row.getString(5), row.getString(6));
  }

  private static Action action(int type, int cascade, int setNull) {
    if ((type & cascade) != 0) {
      return Action.CASCADE;
    }
    return (type & setNull) != 0 ? Action.SET : Action.NONE;
  }
}
