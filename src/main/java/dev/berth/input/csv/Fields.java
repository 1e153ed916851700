package dev.berth.input.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.berth.input.source.Bounds;
import dev.berth.input.value.Cell;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;

/** Takes one record's fields from FastCSV into cells, as the bytes that they were. */
final class Fields extends CsvCallbackHandler<Fields> {
  /** From this length on, the JDK's vectorised copy repays setting it up. */
  private static final int LONG_FIELD = 48;

  private final CsvDialect dialect;
  private final Bounds bounds;
  private final CharsetEncoder narrower = ISO_8859_1.newEncoder();
  private byte[] buffer = new byte[1024];
  private int used;

  /** How many of the record's cells were read before the present chunk. */
  private int earlierCells;

  final Chunk chunk = new Chunk();
  Cell[] cells = new Cell[0];
  int count;
  long line;

  /**
   * The lines above the reader's first, and the escaped line breaks, which FastCSV does not count.
   */
  long uncountedLines;

  boolean comment;

  /** The record's length, without its quotes. */
  long length;

  /** Whether the record reached the end of the file. */
  boolean last;

  /** Whether it did so inside quotes. */
  boolean unclosed;

  /** Whether a field of the record followed its separator without a space. */
  boolean sawUnspaced;

  Fields(CsvDialect dialect, Bounds bounds) {
    this.dialect = dialect;
    this.bounds = bounds;
    this.uncountedLines = dialect.skipLines();
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine + uncountedLines;
    comment = false;
    count = 0;
    earlierCells = 0;
    used = 0;
    length = -1;
    sawUnspaced = false;
  }

  @Override
  protected void addField(char[] chars, int offset, int size, boolean quoted) {
    length += size + 1;
    if (size == 0 && !quoted) {
      nextCell().setNull();
      return;
    }
    int start = chunk.indexOf(chars, offset);
    if (start < 0
        || chars[offset] == '='
        || (quoted && !chunk.endsQuote(start + size, dialect.quote()))) {
      addCopy(chars, offset, size, quoted);
    } else {
      nextCell()
          .set(
              quoted ? Cell.Notation.QUOTED : Cell.Notation.BARE,
              chunk.bytes(),
              start,
              start + size);
    }
  }

  /** Adds a field that the file does not hold in one piece as it is. */
  private void addCopy(char[] chars, int offset, int size, boolean quoted) {
    if (size > 0 && chars[offset + size - 1] == UndecodedReader.END) {
      last = true;
      unclosed = quoted;
      return;
    }
    if (length > bounds.rowBytes()) {
      throw bounds.rowTooLong(line);
    }
    int skipped = 0;
    if (dialect.spaced() && count > 0 && size > 0 && !quoted) {
      skipped = chars[offset] == ' ' ? 1 : 0;
      sawUnspaced |= skipped == 0;
    }
    Cell cell = nextCell();
    if (size == skipped && !quoted) {
      cell.setNull();
    } else {
      int from = offset + skipped;
      int end = offset + size;
      Cell.Notation notation = quoted ? Cell.Notation.QUOTED : Cell.Notation.BARE;
      if (isFormula(chars, from, end)) {
        notation = Cell.Notation.CODE;
        from += 2;
        end = undouble(chars, from, end - 1);
      }
      copy(chars, from, end - from);
      cell.set(notation, buffer, used, used + end - from);
      used += end - from;
    }
  }

  /**
   * Whether a field is a formula of just one string, which keeps a spreadsheet from changing it.
   */
  private boolean isFormula(char[] chars, int from, int end) {
    if (end - from < 3 || chars[from] != '=' || dialect.quote() == CsvOptions.NONE) {
      return false;
    }
    int at = from + 2;
    while (at < end - 1 && (!isQuote(chars[at]) || isQuote(chars[at + 1]))) {
      at += isQuote(chars[at]) ? 2 : 1;
    }
    return isQuote(chars[from + 1]) && at == end - 1 && isQuote(chars[at]);
  }

  /** Makes one quote of two, in place, and returns the new end. */
  private static int undouble(char[] chars, int from, int end) {
    int to = from;
    int at = from;
    while (at < end) {
      char c = chars[at];
      chars[to++] = c;
      at += isQuote(c) ? 2 : 1;
    }
    return to;
  }

  private static boolean isQuote(char c) {
    return (byte) c == '"';
  }

  @Override
  protected void setEmpty() {
    nextCell().setNull();
  }

  @Override
  protected void setComment(char[] chars, int offset, int size) {
    comment = true;
    length = size;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  /** Always the same: a row of another width is for Berth to reject, and not for FastCSV. */
  @Override
  protected int getFieldCount() {
    return 1;
  }

  @Override
  protected Fields buildRecord() {
    return this;
  }

  /** Copies out what the unfinished record has in the chunk, which is about to be overwritten. */
  void leaveChunk() {
    for (; earlierCells < count; earlierCells++) {
      Cell cell = cells[earlierCells];
      if (cell.refersTo(chunk.bytes())) {
        reserve(cell.size());
        used += cell.moveTo(buffer, used);
      }
    }
  }

  /** Whether the record holds only spaces and separators. A quoted field is something. */
  boolean isBlank() {
    for (int i = 0; i < count; i++) {
      if (!cells[i].isBlank()
          || cells[i].notation() == Cell.Notation.QUOTED
          || cells[i].notation() == Cell.Notation.CODE) {
        return false;
      }
    }
    return true;
  }

  private Cell nextCell() {
    if (count == cells.length) {
      addCells();
    }
    return cells[count++];
  }

  private void addCells() {
    // One more than the limit, for the empty field after a last separator.
    if (count > bounds.columns()) {
      throw bounds.tooManyColumns(line);
    }
    cells = Arrays.copyOf(cells, Math.min(bounds.columns() + 1, Math.max(16, 2 * count)));
    for (int i = count; i < cells.length; i++) {
      cells[i] = new Cell();
    }
  }

  private void reserve(int size) {
    if (size > buffer.length - used) {
      // The record's earlier cells keep the old array, so nothing needs moving.
      buffer = new byte[Math.max(size, (int) Math.min(bounds.rowBytes(), 2L * buffer.length))];
      used = 0;
    }
  }

  private void copy(char[] chars, int offset, int size) {
    reserve(size);
    byte[] into = buffer;
    int at = used;
    if (size >= LONG_FIELD && !dialect.needsTranslation()) {
      narrower.encode(CharBuffer.wrap(chars, offset, size), ByteBuffer.wrap(into, at, size), false);
      return;
    }
    for (int i = 0; i < size; i++) {
      char c = chars[offset + i];
      into[at + i] = (byte) c;
      uncountedLines += c >= UndecodedReader.LINE_BREAK ? 1 : 0;
    }
  }
}
