package dev.berth.database.mysql;

import dev.berth.database.DatabaseException;
import dev.berth.database.MessageParts;
import dev.berth.database.SqlError;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.sql.SQLException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the server's errors and warnings. It goes by their numbers, since most share a SQLSTATE.
 */
final class MysqlErrors {
  static final int UNKNOWN_THREAD = 1094;
  static final int NOT_OWNER_OF_THREAD = 1095;
  static final int ROW_TOO_LARGE = 1118;
  static final int QUERY_INTERRUPTED = 1317;

  /**
   * From innodb_force_primary_key, sql_require_primary_key, and a generated key whose name is
   * taken.
   */
  private static final Set<Integer> NEEDS_KEY = Set.of(1173, 3750, 4108);

  private static final Pattern COLUMN_AND_ROW =
      Pattern.compile("(?s).* column (?:`.*`\\.)?[`'](.*)[`'] at row ([0-9]+)");

  private static final Pattern DUPLICATE =
      Pattern.compile("(?s)Duplicate entry ('.*') (for key '.*')");

  /** All but the table that it references. */
  private static final Pattern FOREIGN_KEY =
      Pattern.compile(
          "(?s)(.*?foreign key constraint fails \\([`\"](.*?)[`\"]\\.[`\"](.*?)[`\"], CONSTRAINT .*?)(?: REFERENCES .*)?");

  private MysqlErrors() {}

  static SqlError explain(SQLException error) {
    // The driver wraps a batch's failure, a broken connection too, without its state or number.
    if (error.getSQLState() == null && error.getCause() instanceof SQLException cause) {
      return explain(cause);
    }
    int number = error.getErrorCode();
    String message = SqlError.messageOf(error).replaceFirst("^\\(conn=[0-9]+\\) ", "");
    if (NEEDS_KEY.contains(number)) {
      String why =
          "it takes no table without a primary key. Name the new table's key columns with the option key.";
      return new SqlError(Code.CONFLICT, why, 0, null);
    }
    // The driver files every SQLSTATE that it does not know as a connection's exception.
    Code standard =
        SqlError.codeOf(number > 0 ? new SQLException(message, error.getSQLState()) : error);
    return fault(codeOf(number, standard), message)
        .withParts(parts(message, SqlError.stateOf(error)));
  }

  /** A warning about a row, which the server has skipped or stored changed. */
  static SqlError explainWarning(int number, String message) {
    return fault(codeOf(number, Code.INVALID_VALUE), message).withParts(parts(message, ""));
  }

  static boolean is(DatabaseException error, int number) {
    return error.getCause() instanceof SQLException cause && cause.getErrorCode() == number;
  }

  private static @Nullable MessageParts parts(String message, String state) {
    Matcher duplicate = DUPLICATE.matcher(message);
    if (duplicate.matches()) {
      return new MessageParts(
          "Duplicate entry " + duplicate.group(2),
          "a unique constraint",
          null,
          false,
          duplicate.group(1),
          false);
    }
    Matcher key = FOREIGN_KEY.matcher(message);
    if (key.matches()) {
      return new MessageParts(
          key.group(1) + ")",
          "a foreign key",
          new TableName(key.group(2), key.group(3)),
          false,
          "",
          false);
    }
    return state.startsWith("42") ? MessageParts.summary(message, state) : null;
  }

  private static SqlError fault(Code code, String message) {
    Matcher place = COLUMN_AND_ROW.matcher(message);
    // The server counts rows, which the reader of the message would take for lines of the file.
    return place.matches()
        ? new SqlError(
            code,
            message.substring(0, place.end(1) + 1),
            Long.parseLong(place.group(2)),
            place.group(1))
        : new SqlError(code, message, 0, null);
  }

  private static Code codeOf(int number, Code otherwise) {
    return switch (number) {
      // A duplicate, a missing value, a foreign key, no partition, a trigger's signal, a check.
      case 1022,
          1062,
          1586,
          1859,
          1048,
          1263,
          1364,
          1216,
          1217,
          1451,
          1452,
          1526,
          1591,
          1642,
          1643,
          1644,
          3819,
          4025 ->
          Code.CONSTRAINT_VIOLATION;
      // Cut short, or not of the column's character set.
      case 1265, 1300, 1366 -> Code.INVALID_VALUE;
      // Beyond an InnoDB page, or max_allowed_packet.
      case ROW_TOO_LARGE, 1153, 1301 -> Code.TOO_LARGE;
      case 1205, 1213 -> Code.RESOURCE_LOCKED;
      case 1044, NOT_OWNER_OF_THREAD, 1142, 1143, 1227, 1370 -> Code.FORBIDDEN;
      // Out of disk, memory or connections; killed or timed out; read-only after a fail-over.
      case 1021,
          1030,
          1114,
          1037,
          1041,
          1203,
          1226,
          QUERY_INTERRUPTED,
          1927,
          1969,
          3024,
          4031,
          1180,
          1290,
          1792,
          1836 ->
          Code.DATABASE_UNAVAILABLE;
      default -> otherwise;
    };
  }
}
