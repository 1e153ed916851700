package dev.berth.input.pgtext;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.input.grid.RowReader;
import dev.berth.input.source.Blanks;
import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One pass over a dump. Every line is a row: an empty field is empty text, and \N a null. */
final class PgTextRows implements RowReader {
  private static final String LETTERS = "bfnrtv";
  private static final String CONTROLS = "\b\f\n\r\t\u000B";
  private static final byte[] NULL = {'\\', 'N'};
  private static final byte[] END = {'\\', '.'};

  private final PgText file;
  private final byte[] separator;
  private final EscapedLines lines;
  private final Blanks blanks;
  private Cell[] cells = new Cell[0];
  private int count;
  private byte[] unescaped = new byte[0];
  private int used;

  /** The line of the end marker, once it has been met. */
  private long endLine;

  PgTextRows(PgText file) {
    this.file = file;
    this.separator = file.separator().getBytes(UTF_8);
    this.blanks = new Blanks(file.text());
    this.lines = new EscapedLines(file.text().open(), file.bounds());
  }

  @Override
  public boolean next() {
    try {
      while (lines.next()) {
        if (holds(lines.start, lines.end, END)) {
          endLine = lines.line;
        } else if (lines.line > file.options().linesToSkip()
            && (endLine == 0 || lines.end > lines.start)) {
          blanks.countRow(lines.end - lines.start);
          split();
          return true;
        }
        blanks.countBlank(lines.end - lines.start + 1L, lines.line);
      }
      return false;
    } catch (IOException e) {
      throw file.text().refusal(e);
    }
  }

  @Override
  public long line() {
    return lines.line;
  }

  @Override
  public int width() {
    return count;
  }

  @Override
  public Cell[] cells() {
    return cells;
  }

  @Override
  public @Nullable Refusal flaw() {
    return endLine <= file.options().linesToSkip()
        ? null
        : Refusal.ofRow(
            Code.MALFORMED_INPUT,
            lines.line,
            "comes after the end marker \\. on line " + endLine + ".");
  }

  @Override
  public boolean isBlank() {
    return false;
  }

  @Override
  public boolean isComment(String mark) {
    return text(mark.length()).startsWith(mark);
  }

  @Override
  public String text(int characters) {
    Cell row = new Cell();
    row.set(Cell.Notation.BARE, lines.bytes, lines.start, lines.end);
    return row.start(characters);
  }

  @Override
  public void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw file.text().refusal(e);
    }
  }

  private void split() {
    byte[] bytes = lines.bytes;
    int end = lines.end;
    int from = lines.start;
    boolean plain = true;
    count = 0;
    used = 0;
    int at = from;
    while (at < end) {
      if (bytes[at] == '\\') {
        plain = false;
        at += 2;
      } else if (bytes[at] == separator[0]
          && holds(at, Math.min(end, at + separator.length), separator)) {
        addCell(from, at, plain);
        at += separator.length;
        from = at;
        plain = true;
      } else {
        at++;
      }
    }
    addCell(from, end, plain);
  }

  private void addCell(int from, int to, boolean plain) {
    if (count == cells.length) {
      if (count >= file.bounds().columns()) {
        throw file.bounds().tooManyColumns(lines.line);
      }
      cells = Arrays.copyOf(cells, count + 1);
      cells[count] = new Cell();
    }
    Cell cell = cells[count++];
    if (plain) {
      cell.set(Cell.Notation.QUOTED, lines.bytes, from, to);
    } else if (holds(from, to, NULL)) {
      cell.setNull();
    } else {
      int start = used;
      unescape(from, to);
      cell.set(Cell.Notation.QUOTED, unescaped, start, used);
    }
  }

  private void unescape(int from, int to) {
    byte[] bytes = lines.bytes;
    if (unescaped.length < bytes.length) {
      unescaped = new byte[bytes.length];
    }
    int at = from;
    while (at < to) {
      byte b = bytes[at++];
      if (b != '\\' || at == to) {
        unescaped[used++] = b;
      } else if (Character.digit(bytes[at], 8) >= 0) {
        at = addNumber(at, Math.min(to, at + 3), 8);
      } else if (bytes[at] == 'x' && at + 1 < to && Character.digit(bytes[at + 1], 16) >= 0) {
        at = addNumber(at + 1, Math.min(to, at + 3), 16);
      } else {
        int letter = LETTERS.indexOf(bytes[at]);
        unescaped[used++] = letter < 0 ? bytes[at] : (byte) CONTROLS.charAt(letter);
        at++;
      }
    }
  }

  /** Adds the byte that some digits spell, and returns where they end. */
  private int addNumber(int from, int to, int radix) {
    int value = 0;
    int at = from;
    while (at < to && Character.digit(lines.bytes[at], radix) >= 0) {
      value = value * radix + Character.digit(lines.bytes[at++], radix);
    }
    unescaped[used++] = (byte) value;
    return at;
  }

  private boolean holds(int from, int to, byte[] text) {
    return Arrays.equals(lines.bytes, from, to, text, 0, text.length);
  }
}
