package dev.berth.database.mysql;

import static dev.berth.database.mysql.MysqlDialect.QUOTE;

import dev.berth.database.DatabaseException;
import dev.berth.database.Session;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Empties a table whose rows refer to each other. InnoDB checks a foreign key after each row, not
 * after the statement, so it refuses to delete a parent that comes before its child.
 */
final class SelfReferences {
  private static final String NULLABLE_REFERENCES =
      """
      select column_name from information_schema.columns
      where table_schema = ? and table_name = ? and is_nullable = 'YES' and column_name in (
        select column_name from information_schema.key_column_usage
        where table_schema = ? and table_name = ?
          and referenced_table_schema = ? and referenced_table_name = ?)""";

  private SelfReferences() {}

  /** The checks stay on throughout, since they also guard tables that Berth cannot see. */
  static long deleteAllRows(Session session, TableName table, LongSupplier deleteAll) {
    try {
      return deleteAll.getAsLong();
    } catch (DatabaseException e) {
      // After any other error the whole transaction may have been rolled back.
      List<String> references =
          e.is(Code.CONSTRAINT_VIOLATION) ? references(session, table) : List.of();
      if (references.isEmpty()) {
        throw e;
      }
      session.execute(
          "update %s set %s".formatted(QUOTE.of(table), QUOTE.each(references, "%s = null", ", ")));
      return deleteAll.getAsLong();
    }
  }

  private static List<String> references(Session session, TableName table) {
    String schema = table.schema();
    String name = table.name();
    return session.query(
        NULLABLE_REFERENCES, row -> row.getString(1), schema, name, schema, name, schema, name);
  }
}
