package dev.berth.wire;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A failure that the caller is told about, as a {@link Problem}. Its message is the detail. */
public final class Refusal extends RuntimeException {
  private static final long LONGEST_RETRY_SECONDS = 30;

  /** A database's message may quote a value of any size. */
  private static final int LONGEST_DETAIL = 4000;

  private final Code code;
  private final String detail;
  private @Nullable String table;
  private @Nullable String file;
  private @Nullable Long line;
  private @Nullable String column;
  private @Nullable String loadId;
  private Duration retryAfter = Duration.ZERO;

  public Refusal(Code code, String detail) {
    this(code, detail, null);
  }

  public Refusal(Code code, String detail, @Nullable Throwable cause) {
    super(Ellipsis.inMiddle(detail, LONGEST_DETAIL), cause, true, code == Code.INTERNAL_ERROR);
    this.code = code;
    this.detail = Ellipsis.inMiddle(detail, LONGEST_DETAIL);
  }

  public static Refusal stopping() {
    return new Refusal(
        Code.SHUTTING_DOWN, "This node is stopping. Nothing was loaded. Try again, on any node.");
  }

  /** The refusal of a file's row; {@code finding} completes "The row on line 7 …". */
  public static Refusal ofRow(Code code, long line, String finding) {
    return new Refusal(code, "The row on line " + line + " " + finding).atLine(line);
  }

  public Refusal atLine(long line) {
    this.line = line;
    return this;
  }

  public Refusal inColumn(@Nullable String column) {
    this.column = column;
    return this;
  }

  /** A copy that names a load's record, since several loads may fail for one reason. */
  public Refusal ofLoad(String loadId) {
    Refusal copy = copy(detail);
    copy.loadId = loadId;
    return copy;
  }

  /** A copy with one more sentence. */
  public Refusal advising(String advice) {
    return copy(detail + " " + advice);
  }

  /** A copy that starts with a file's name, unless this names a file already or none is given. */
  public Refusal inFile(@Nullable String name) {
    if (name == null || file != null || !mayBeOfTheInput()) {
      return this;
    }
    Refusal copy = copy(name + ": " + detail);
    copy.file = name;
    return copy;
  }

  /** A copy that starts with the name of one of a batch's tables. */
  public Refusal inTable(String name) {
    Refusal copy = copy("Table " + name + ": " + detail);
    copy.table = name;
    return copy;
  }

  public Refusal retryAfter(Duration wait) {
    this.retryAfter = wait;
    return this;
  }

  public Code code() {
    return code;
  }

  /** The value of {@code Retry-After}: whole seconds from 1 to 30. */
  public long retryAfterSeconds() {
    return Math.max(1, Math.min(LONGEST_RETRY_SECONDS, (retryAfter.toMillis() + 999) / 1000));
  }

  public Problem problem() {
    return new Problem(
        code.title(), code.status(), code.name(), detail, table, file, line, column, loadId);
  }

  /** A busy or missing table, a stop and a cancellation are not the fault of a file. */
  private boolean mayBeOfTheInput() {
    return !code.retryable()
        && code != Code.CONFLICT
        && code != Code.NOT_FOUND
        && code != Code.INTERNAL_ERROR;
  }

  private Refusal copy(String newDetail) {
    Refusal copy = new Refusal(code, newDetail, getCause()).inColumn(column).retryAfter(retryAfter);
    copy.table = table;
    copy.file = file;
    copy.line = line;
    copy.loadId = loadId;
    return copy;
  }
}
