package dev.berth.database;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A call to the database failed. */
public final class DatabaseException extends RuntimeException {
  private static final int LONGEST_MESSAGE = 1000;

  private final transient Fault fault;

  public DatabaseException(Fault fault, @Nullable Throwable cause) {
    super(fault.message(), cause);
    this.fault = fault;
  }

  public static DatabaseException unavailable(String why, @Nullable Throwable cause) {
    return new DatabaseException(new Fault(Code.DATABASE_UNAVAILABLE, why, 0, null), cause);
  }

  public Fault fault() {
    return fault;
  }

  public boolean is(Code code) {
    return fault.code() == code;
  }

  /** What to tell the caller. */
  public Refusal refusal() {
    return refusal("a row");
  }

  /** What to tell the caller, who is told of the refused row as {@code row}. */
  public Refusal refusal(String row) {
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
    return new Refusal(fault.code(), detail, this)
        .inColumn(fault.column())
        .retryAfter(Duration.ofSeconds(2));
  }
}
