package dev.berth.database.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.database.MessageParts;
import dev.berth.database.SqlError;
import dev.berth.table.TableName;
import dev.berth.wire.Code;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Reads PostgreSQL's errors, in any language: only a superuser may choose {@code lc_messages}. */
final class PostgresErrors {
  private static final Pattern BYTES = Pattern.compile("0x[0-9a-f]{2}(?: 0x[0-9a-f]{2})+");

  private static final Pattern KEY = Pattern.compile("(?s)\\(.*\\)=\\(.*\\)");

  private PostgresErrors() {}

  static SqlError explain(SQLException error) {
    return fromServer(error)
        .map(server -> explain(codeOf(error), server))
        .orElseGet(() -> new SqlError(codeOf(error), SqlError.messageOf(error), 0, null));
  }

  static Optional<ServerErrorMessage> fromServer(Throwable error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof PSQLException driver && driver.getServerErrorMessage() != null) {
        return Optional.of(driver.getServerErrorMessage());
      }
    }
    return Optional.empty();
  }

  /** The character that the database's encoding lacks, if that is what the error is about. */
  static Optional<String> missingCharacter(ServerErrorMessage server) {
    Matcher bytes = BYTES.matcher(String.valueOf(server.getMessage()));
    if (!"22P05".equals(server.getSQLState()) || !bytes.find()) {
      return Optional.empty();
    }
    HexFormat hex = HexFormat.ofDelimiter(" ").withPrefix("0x");
    return Optional.of(new String(hex.parseHex(bytes.group()), UTF_8));
  }

  static String lacks(String character) {
    return "its encoding has no '%s' (U+%04X)".formatted(character, character.codePointAt(0));
  }

  private static SqlError explain(Code code, ServerErrorMessage server) {
    Optional<String> missing = missingCharacter(server);
    if (missing.isPresent()) {
      // Values travel by COPY, whose errors CopyErrors reads.
      String remedy = ". Choose a table name without it, or give the column another with rename.";
      return new SqlError(Code.BAD_REQUEST, lacks(missing.get()) + remedy, 0, null);
    }
    // The detail of these two lists the whole row, with columns that the sender may not read.
    boolean listsRow = "23502".equals(server.getSQLState()) || "23514".equals(server.getSQLState());
    String detail = listsRow ? null : server.getDetail();
    String message = server.getMessage() + (detail == null ? "" : ". " + detail);
    return new SqlError(code, message, 0, server.getColumn(), parts(server, detail));
  }

  /** Null for what is about a value of the file, or is a trigger's own message. */
  private static @Nullable MessageParts parts(ServerErrorMessage server, @Nullable String detail) {
    String state = String.valueOf(server.getSQLState());
    String summary = String.valueOf(server.getMessage());
    if (!state.startsWith("23")) {
      return state.matches("22...|P0...") ? null : MessageParts.summary(summary, state);
    }
    // Only the key: the rest of a foreign key's detail names its other table.
    Matcher key = KEY.matcher(Objects.requireNonNullElse(detail, ""));
    String schema = server.getSchema();
    String table = server.getTable();
    return new MessageParts(
        summary,
        switch (state) {
          case "23502" -> "a not-null constraint";
          case "23001", "23503" -> "a foreign key";
          case "23505" -> "a unique constraint";
          case "23514" -> "a check constraint";
          default -> "a constraint";
        },
        schema == null || table == null ? null : new TableName(schema, table),
        false,
        key.find() ? key.group() : "",
        state.equals("23P01"));
  }

  private static Code codeOf(SQLException error) {
    String state = SqlError.stateOf(error);
    // Out of disk, memory or connections; shutting down; an I/O fault; a standby after fail-over.
    if (state.isEmpty() || state.matches("53...|57...|58...|25006|25P0[34]")) {
      return Code.DATABASE_UNAVAILABLE;
    }
    return switch (state) {
      case "42501" -> Code.FORBIDDEN;
      case "55P03" -> Code.RESOURCE_LOCKED;
      case "P0001", "P0004" -> Code.CONSTRAINT_VIOLATION; // Raised by a trigger.
      default -> SqlError.codeOf(error);
    };
  }
}
