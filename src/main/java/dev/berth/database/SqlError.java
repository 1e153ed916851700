package dev.berth.database;

import dev.berth.wire.Code;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A database's error in Berth's terms.
 *
 * @param message the database's own words
 * @param row which of the rows given to a {@link RowWriter} was refused, from 1; 0 if unknown
 * @param parts null where anyone may be shown the whole message
 */
public record SqlError(
    Code code, String message, long row, @Nullable String column, @Nullable MessageParts parts) {
  public SqlError(Code code, String message, long row, @Nullable String column) {
    this(code, message, row, column, null);
  }

  public SqlError withParts(@Nullable MessageParts parts) {
    return new SqlError(code, message, row, column, parts);
  }

  public SqlError atRow(long row) {
    return new SqlError(code, message, row, column, parts);
  }

  /** What the standard classes of SQLSTATE say. */
  public static Code codeOf(SQLException error) {
    if (error instanceof SQLNonTransientConnectionException
        || error instanceof SQLTransientConnectionException
        || error instanceof SQLRecoverableException) {
      return Code.DATABASE_UNAVAILABLE;
    }
    String state = stateOf(error);
    return switch (state.substring(0, Math.min(2, state.length()))) {
      case "08" -> Code.DATABASE_UNAVAILABLE;
      case "22" -> Code.INVALID_VALUE;
      case "23", "44" -> Code.CONSTRAINT_VIOLATION;
      case "40" -> Code.RESOURCE_LOCKED;
      default -> Code.CONFLICT;
    };
  }

  public static String stateOf(SQLException error) {
    return Objects.requireNonNullElse(error.getSQLState(), "");
  }

  public static String messageOf(Throwable error) {
    // Some drivers quote a URL that they cannot use, password and all.
    return Objects.requireNonNullElse(error.getMessage(), error.getClass().getSimpleName())
        .replaceAll("jdbc:\\S+", "(its URL)");
  }
}
