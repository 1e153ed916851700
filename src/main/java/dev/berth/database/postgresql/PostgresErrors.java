package dev.berth.database.postgresql;

import dev.berth.database.Fault;
import dev.berth.wire.Code;
import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Reads PostgreSQL's errors. */
final class PostgresErrors {
  private static final Pattern COPY_CONTEXT =
      Pattern.compile("(?m)^COPY .*?, line ([0-9]+)(?:, column (.+?)(?:: \"|$))?");

  private PostgresErrors() {}

  static Fault explain(SQLException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof PSQLException driver) {
        ServerErrorMessage server = driver.getServerErrorMessage();
        if (server != null) {
          return explain(codeOf(driver), server);
        }
      }
    }
    return new Fault(codeOf(error), Fault.messageOf(error), 0, null);
  }

  private static Fault explain(Code code, ServerErrorMessage server) {
    // The detail of these two lists the whole row, with columns that the sender may not read.
    boolean listsRow = "23502".equals(server.getSQLState()) || "23514".equals(server.getSQLState());
    String detail = listsRow ? null : server.getDetail();
    String message = server.getMessage() + (detail == null ? "" : ". " + detail);
    Matcher copy = COPY_CONTEXT.matcher(Objects.requireNonNullElse(server.getWhere(), ""));
    if (!copy.find()) {
      return new Fault(code, message, 0, server.getColumn());
    }
    String column = server.getColumn() != null ? server.getColumn() : copy.group(2);
    // A type's input function may call bad text a syntax error, or an unknown object.
    boolean badValue = code == Code.CONFLICT && copy.group(2) != null;
    return new Fault(
        badValue ? Code.INVALID_VALUE : code, message, Long.parseLong(copy.group(1)), column);
  }

  private static Code codeOf(SQLException error) {
    String state = Fault.stateOf(error);
    // Out of disk, memory or connections; shutting down; an I/O fault; a standby after fail-over.
    if (state.isEmpty() || state.matches("53...|57...|58...|25006|25P03")) {
      return Code.DATABASE_UNAVAILABLE;
    }
    return switch (state) {
      case "42501" -> Code.FORBIDDEN;
      case "55P03" -> Code.RESOURCE_LOCKED;
      case "P0001", "P0004" -> Code.CONSTRAINT_VIOLATION; // Raised by a trigger.
      default -> Fault.codeOf(error);
    };
  }
}
