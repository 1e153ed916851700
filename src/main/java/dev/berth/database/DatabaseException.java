package dev.berth.database;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call to the database failed. */
public final class DatabaseException extends RuntimeException {
  private static final int LONGEST_MESSAGE = 1000;

  private final transient SqlError fault;

  /** The line of the file on which the refused row starts; 0 if unknown. */
  private final long line;

  /** The name of that file, in a load of several. */
  private final @Nullable String file;

  public DatabaseException(SqlError fault, @Nullable Throwable cause) {
    this(fault, 0, null, cause);
  }

  private DatabaseException(
      SqlError fault, long line, @Nullable String file, @Nullable Throwable cause) {
    super(fault.message(), cause);
    this.fault = fault;
    this.line = line;
    this.file = file;
  }

  public static DatabaseException unavailable(String why, @Nullable Throwable cause) {
    return new DatabaseException(new SqlError(Code.DATABASE_UNAVAILABLE, why, 0, null), cause);
  }

  public SqlError fault() {
    return fault;
  }

  public boolean is(Code code) {
    return fault.code() == code;
  }

  public DatabaseException atLine(long line, @Nullable String file) {
    return new DatabaseException(fault, line, file, getCause());
  }

  /** The same failure in other words. */
  public DatabaseException saying(String message) {
    return new DatabaseException(
        new SqlError(fault.code(), message, fault.row(), fault.column()), line, file, this);
  }

  /** What to tell the caller. */
  public Refusal refusal() {
    String row = line > 0 ? "the row on line " + line : "a row";
    String words = fault.message().strip();
    if (words.length() > LONGEST_MESSAGE) {
      words = words.substring(0, LONGEST_MESSAGE) + "...";
    }
    words = words.endsWith(".") ? words : words + ".";
    String detail =
        switch (fault.code()) {
          case DATABASE_UNAVAILABLE -> "The database is unavailable: " + words + " Try again.";
          case RESOURCE_LOCKED ->
              "Another client of the database is in the way: " + words + " Try again.";
          case INVALID_VALUE, CONSTRAINT_VIOLATION ->
              "The database refused " + row + ": " + words + " Correct the file and send it again.";
          case FORBIDDEN -> "Berth's database user lacks a right: " + words + " Grant it.";
          default -> "The database refused the request: " + words;
        };
    Refusal refusal =
        new Refusal(fault.code(), detail, this)
            .inColumn(fault.column())
            .retryAfter(Duration.ofSeconds(2));
    return line > 0 ? refusal.atLine(line).inFile(file) : refusal;
  }
}
