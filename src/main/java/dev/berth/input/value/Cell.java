package dev.berth.input.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One value as its file gives it. A reader fills the same cell again for every row. */
public final class Cell {
  static final int SHOWN_CHARACTERS = 40;

  /** How the file wrote a value, which bears on what it may mean. */
  public enum Notation {
    NULL,
    /** An unquoted CSV field. */
    BARE,
    /** A quoted CSV field or a Parquet string: text that may spell a value of any type. */
    QUOTED,
    /** A JSON string, which suggests neither a number nor a boolean. */
    STRING,
    /** A sheet's text, which suggests neither a number nor a boolean, but may spell JSON. */
    TEXT,
    /** Text that the file marks as such, as in ="00417": it suggests no other type. */
    CODE,
    /** A number or boolean in standard spelling, to which no option applies. */
    LITERAL,
    /** The text of a JSON object or array. */
    NESTED,
    /** Raw bytes. */
    BINARY,
    /** What a sheet has in place of a value, such as #DIV/0!. No column takes it. */
    FAULTY,
    /** A value that needs no parsing. */
    TYPED
  }

  Notation notation = Notation.NULL;
  byte[] bytes = new byte[0];
  int start;
  int end;
  Kind kind = Kind.TEXT;
  @Nullable Fault fault;
  private @Nullable Row typed;

  /** What a typed integer counts, if it is a duration. */
  private @Nullable ChronoUnit unit;

  public void setNull() {
    notation = Notation.NULL;
  }

  /** Refers to a slice, which must stay as it is until the next row is read. */
  public void set(Notation notation, byte[] bytes, int start, int end) {
    this.notation = notation;
    // Storing a reference costs a GC write barrier, and the array seldom changes between rows.
    if (this.bytes != bytes) {
      this.bytes = bytes;
    }
    this.start = start;
    this.end = end;
  }

  public void set(Notation notation, String text) {
    byte[] encoded = text.getBytes(UTF_8);
    set(notation, encoded, 0, encoded.length);
  }

  /** Makes this a typed value, which the caller puts into column 0 of the returned row. */
  public Row setTyped(Kind kind) {
    this.notation = Notation.TYPED;
    this.kind = kind;
    this.unit = null;
    return typed();
  }

  /** Makes this a duration: its count for a column of numbers, and ISO 8601's text for others. */
  public void setDuration(long count, ChronoUnit unit) {
    setTyped(Kind.BIGINT).setLong(0, count);
    this.unit = unit;
  }

  /** Makes the text that was set a bad value. */
  public void setFault(Fault why) {
    notation = Notation.FAULTY;
    fault = why;
  }

  public boolean refersTo(byte[] array) {
    return notation != Notation.NULL && bytes == array;
  }

  /** Copies the slice to another array and refers to that. Returns its length. */
  public int moveTo(byte[] array, int offset) {
    int length = end - start;
    System.arraycopy(bytes, start, array, offset, length);
    set(notation, array, offset, offset + length);
    return length;
  }

  public Notation notation() {
    return notation;
  }

  /** Whether the cell holds nothing, or only spaces. */
  public boolean isBlank() {
    return notation == Notation.NULL || (isText() && firstVisible() == end);
  }

  /** The bytes of the value's text; none for a null or a typed value. */
  public int size() {
    return notation == Notation.NULL || notation == Notation.TYPED ? 0 : end - start;
  }

  /** One of the {@link #size} bytes of the value's text. */
  public byte byteAt(int index) {
    return bytes[start + index];
  }

  /** Whether the value's text is JSON without being put in quotes. */
  public boolean isJsonAsWritten() {
    if (notation != Notation.TYPED) {
      return notation == Notation.NESTED || notation == Notation.LITERAL;
    }
    return switch (kind) {
      case BOOLEAN, BIGINT, DECIMAL -> unit == null;
      case REAL, DOUBLE -> Double.isFinite(typed().getDouble(0));
      default -> false;
    };
  }

  public boolean isValidUtf8() {
    return notation == Notation.NULL
        || notation == Notation.TYPED
        || Utf8.isValid(bytes, start, end);
  }

  /** The value's text; empty for a null. */
  public String text() {
    return text(Integer.MAX_VALUE);
  }

  /** The text of the value's first bytes. */
  public String text(int maxBytes) {
    int length = Math.min(maxBytes, end - start);
    return switch (notation) {
      case NULL -> "";
      case TYPED -> typedText();
      case BINARY -> "\\x" + HexFormat.of().formatHex(bytes, start, start + length);
      default -> new String(bytes, start, length, UTF_8);
    };
  }

  /** The value's text or, if that is longer, a start of more than so many characters. */
  public String start(int characters) {
    return text(Utf8.MOST_BYTES * (characters + 1));
  }

  /** The value in quotes, short enough for a message. */
  public String shown() {
    return show(start(SHOWN_CHARACTERS));
  }

  /** Any text from a file, in quotes, on one line and short enough for a message. */
  public static String show(String text) {
    StringBuilder shown = new StringBuilder("'");
    text.codePoints()
        .limit(SHOWN_CHARACTERS)
        .map(c -> c < ' ' || Character.getType(c) == Character.SURROGATE ? '\uFFFD' : c)
        .forEach(shown::appendCodePoint);
    return shown.append(shown.length() - 1 < text.length() ? "…'" : "'").toString();
  }

  Row typed() {
    if (typed == null) {
      typed = new Row(1);
    }
    return typed;
  }

  boolean isText() {
    return notation == Notation.BARE || notation == Notation.QUOTED || isDeclaredText();
  }

  /** Whether this is a string in a format that also has numbers and booleans. */
  boolean isDeclaredText() {
    return notation == Notation.STRING || notation == Notation.TEXT || notation == Notation.CODE;
  }

  /** Where the text starts, without the spaces before it. */
  int firstVisible() {
    int i = start;
    while (i < end && isSpace(bytes[i])) {
      i++;
    }
    return i;
  }

  /** Where the text that starts at {@code from} ends, without the spaces after it. */
  int visibleEnd(int from) {
    int i = end;
    while (i > from && isSpace(bytes[i - 1])) {
      i--;
    }
    return i;
  }

  void trim() {
    start = firstVisible();
    end = visibleEnd(start);
  }

  /** Whether the text is this lower-case ASCII word, in any case and with any spaces around. */
  boolean spells(String word) {
    int from = firstVisible();
    if (visibleEnd(from) - from != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      int b = bytes[from + i];
      if ((b >= 'A' && b <= 'Z' ? b | 0x20 : b) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the text is one of the usual ways to write that a value is missing. */
  boolean isNullMarker() {
    return isText()
        && (spells("na") || spells("n/a") || spells("#n/a") || spells("null") || spells("\\n"));
  }

  /** Whether this is JSON's NaN or an infinity, without quotes, as Python writes them. */
  boolean isNonFiniteLiteral() {
    return notation == Notation.LITERAL && !Double.isFinite(nonFinite());
  }

  /** NaN or an infinity, if the text is the word for one; else 0. */
  double nonFinite() {
    if (spells("nan")) {
      return Double.NaN;
    }
    if (spells("inf") || spells("infinity") || spells("+inf") || spells("+infinity")) {
      return Double.POSITIVE_INFINITY;
    }
    return spells("-inf") || spells("-infinity") ? Double.NEGATIVE_INFINITY : 0;
  }

  private String typedText() {
    if (unit != null) {
      return Duration.of(typed().getLong(0), unit).toString();
    }
    return switch (kind) {
      // Before Java 19 the JDK's own digits are not always the shortest that read back equal.
      case REAL -> NumberOutput.toString((float) typed().getDouble(0), true);
      case DOUBLE -> NumberOutput.toString(typed().getDouble(0), true);
      default -> String.valueOf(typed().text(0, kind));
    };
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || b == '\t';
  }
}
