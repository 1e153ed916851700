package dev.berth.database.mysql;

import dev.berth.database.DatabaseException;
import dev.berth.database.SqlError;
import dev.berth.wire.Code;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Makes a statement that writes rows fail on its first warning. With {@code LOCAL} the server skips
 * or changes a bad row and carries on, and even in strict mode it cuts some values with a mere
 * note.
 */
final class Diagnostics {
  /** A statement that returns how many rows it stored. */
  @FunctionalInterface
  interface RowStatement {
    long run() throws SQLException;
  }

  private Diagnostics() {}

  /** Runs the statement, whose first row follows so many that the writer has stored already. */
  static long strictly(DriverConnection driver, long before, RowStatement write)
      throws SQLException {
    long stored;
    try {
      stored = write.run();
    } catch (SQLException e) {
      throw located(driver, MysqlErrors.explain(e), before, e);
    }
    if (driver.warnings() > 0) {
      throw located(driver, firstWarning(driver), before, null);
    }
    return stored;
  }

  /** Returns the count, unless a row has gone missing without a warning. */
  static long allOf(long sent, long stored) {
    if (stored != sent) {
      String message = "it stored " + stored + " of " + sent + " rows, and gave no reason";
      throw new DatabaseException(new SqlError(Code.CONSTRAINT_VIOLATION, message, 0, null), null);
    }
    return stored;
  }

  private static SqlError firstWarning(DriverConnection driver) throws SQLException {
    try (Statement statement = driver.connection().createStatement();
        ResultSet warning = statement.executeQuery("show warnings limit 1")) {
      return warning.next()
          ? MysqlErrors.explainWarning(warning.getInt(2), warning.getString(3))
          : MysqlErrors.explainWarning(0, "it raised a warning, which max_error_count hides");
    }
  }

  private static DatabaseException located(
      DriverConnection driver, SqlError fault, long before, @Nullable SQLException cause)
      throws SQLException {
    long row = fault.row();
    if (fault.code() == Code.CONSTRAINT_VIOLATION && driver.isMariaDbSince(10, 7)) {
      try (Statement statement = driver.connection().createStatement()) {
        statement.execute("get diagnostics condition 1 @berth_row = row_number");
        try (ResultSet number = statement.executeQuery("select @berth_row")) {
          row = number.next() ? number.getLong(1) : 0;
        }
      }
    }
    return new DatabaseException(fault.atRow(row > 0 ? before + row : 0), cause);
  }
}
