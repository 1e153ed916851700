package dev.berth.input.csv;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.berth.input.grid.RowReader;
import dev.berth.input.source.Blanks;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.source.Text;
import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of FastCSV over a file, within the limits on a row. FastCSV cannot go on after text that
 * follows a closing quote, nor say where it stopped. From the first such row on, it is therefore
 * given a line at a time, and started anew after each.
 */
final class Tokeniser implements RowReader {
  /** FastCSV's buffer takes two bytes a character and doubles by copying; the cells take more. */
  private static final int HEAP_PER_ROW_BYTE = 8;

  /** How far FastCSV reads ahead, with room to spare. */
  private static final int READ_AHEAD = 32 * 1024;

  private final Fields fields;
  private final CsvDialect dialect;
  private final Text text;
  private final Bounds bounds;
  private final SharedMemory.Claim claim;
  private final Blanks blanks;
  private final StrayQuotes strays;
  private final boolean seeksStrays;
  private final @Nullable Backslashes backslashes;
  private UndecodedReader reader;
  private Iterator<Fields> records;
  private @Nullable RawLines lines;

  /** The present row, if it has text after a closing quote. */
  private @Nullable String broken;

  private boolean blank;
  private int lastWidth;
  private long lineAtLastRead;
  private long rowStart;
  private boolean brokeOnQuote;

  Tokeniser(Text text, CsvDialect dialect, Bounds bounds, @Nullable Backslashes backslashes) {
    this.text = text;
    this.dialect = dialect;
    this.bounds = bounds;
    this.backslashes = backslashes;
    this.fields = new Fields(dialect, bounds);
    this.blanks = new Blanks(text);
    this.strays = new StrayQuotes(dialect);
    this.seeksStrays = strays.areLikely();
    this.claim = bounds.heap().claim();
    this.reader = open();
    this.records = parse(reader);
  }

  @Override
  public boolean next() {
    try {
      broken = null;
      if (!readRecord()) {
        return passBrokenRow();
      }
    } catch (IOException e) {
      throw text.refusal(e);
    }
    if (fields.unclosed) {
      throw fatal("opens a quote that is never closed");
    }
    if (fields.length > bounds.rowBytes()) {
      throw bounds.rowTooLong(fields.line);
    }
    blank = fields.isBlank();
    if (blank) {
      blanks.countBlank(Math.max(0, fields.length) + 1, fields.line);
    } else {
      blanks.countRow(fields.length);
      checkRow();
    }
    return !fields.last;
  }

  @Override
  public @Nullable Refusal flaw() {
    return broken == null ? null : badQuote("has text after a closing quote");
  }

  @Override
  public boolean isComment(String mark) {
    return fields.comment;
  }

  @Override
  public long line() {
    return fields.line;
  }

  @Override
  public int width() {
    return fields.count;
  }

  @Override
  public Cell[] cells() {
    return fields.cells;
  }

  @Override
  public String text(int characters) {
    if (broken != null) {
      return broken;
    }
    String quote = String.valueOf(dialect.quote());
    String escaped = (dialect.escape() == CsvOptions.NONE ? quote : dialect.escape()) + quote;
    StringJoiner row = new StringJoiner(dialect.separator() + (dialect.spaced() ? " " : ""));
    for (int i = 0; i < fields.count && row.length() <= 2 * characters; i++) {
      Cell cell = fields.cells[i];
      boolean quoted = cell.notation() == Cell.Notation.QUOTED;
      String value = cell.start(characters);
      if (cell.notation() == Cell.Notation.CODE) {
        value = "=\"" + value.replace("\"", "\"\"") + '"';
        quoted = value.contains(dialect.separator()) || value.lines().count() > 1;
      }
      row.add(quoted ? quote + value.replace(quote, escaped) + quote : value);
    }
    return row.toString();
  }

  /** Whether a field of the row followed its separator without a space. */
  boolean lacksSpace() {
    return fields.sawUnspaced;
  }

  @Override
  public boolean isBlank() {
    return blank;
  }

  /** Too many fields may be the fault of a wrong separator, as a stray quote may. */
  @Override
  public boolean mayBeMisread() {
    return brokeOnQuote || fields.count > bounds.columns();
  }

  @Override
  public void close() {
    try (claim) {
      reader.close();
    } catch (IOException e) {
      throw text.refusal(e);
    }
  }

  /** Checks a row that spans several reads before FastCSV's buffer grows with it. */
  private void beforeRead(long delivered) {
    if (fields.line != lineAtLastRead) {
      lineAtLastRead = fields.line;
      rowStart = delivered;
    }
    if (delivered - rowStart > bounds.rowBytes()) {
      throw bounds.rowTooLong(fields.line);
    }
    claim.cover((delivered - rowStart + READ_AHEAD) * HEAP_PER_ROW_BYTE);
    fields.leaveChunk();
    if (lines != null) {
      lines.dropAbove(fields.line);
    }
  }

  private UndecodedReader open() {
    UndecodedReader opened =
        new UndecodedReader(text.open(), dialect, fields.chunk, lines, this::beforeRead);
    if (backslashes != null) {
      opened.seekBackslash();
    }
    return opened;
  }

  private Iterator<Fields> parse(UndecodedReader from) {
    return CsvReader.builder()
        .fieldSeparator(dialect.undecodedSeparator())
        .quoteCharacter(dialect.quote())
        .commentStrategy(dialect.comment() == null ? CommentStrategy.NONE : CommentStrategy.READ)
        .commentCharacter(from.commentCharacter())
        .trimWhitespacesAroundQuotes(dialect.spaced())
        .maxBufferSize((int) Math.min(Integer.MAX_VALUE, bounds.rowBytes() + 2L * READ_AHEAD))
        .build(fields, from)
        .iterator();
  }

  /** Reads a record into {@link #fields}, unless it has text after a closing quote. */
  private boolean readRecord() throws IOException {
    try {
      records.next();
      return true;
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      if (e.getCause() instanceof RuntimeException failure
          && !(failure instanceof CsvParseException)) {
        throw failure;
      }
      return false;
    }
  }

  /** Makes the row on which FastCSV stopped the present one, with a flaw. */
  private boolean passBrokenRow() throws IOException {
    RawLines raw = lines;
    if (raw == null) {
      reader.close();
      lines = new RawLines(fields.line);
      reader = open();
      records = parse(reader);
      fields.uncountedLines = fields.line - 1;
      lineAtLastRead = 0;
      return next();
    }
    reader.finishLine();
    raw.dropAbove(fields.line);
    String row = raw.text();
    if (!strays.isOneRow(row, lastWidth)) {
      throw fatal("has text after a closing quote, and where it ends cannot be told");
    }
    blanks.countRow(row.length());
    broken = row;
    blank = false;
    fields.count = 0;
    fields.uncountedLines = raw.last();
    records = parse(reader);
    return true;
  }

  private void checkRow() {
    if (seeksStrays
        && strays.mayBeIn(fields.cells, fields.count)
        && Stream.of(fields.count, lastWidth)
            .anyMatch(width -> strays.enclosesRows(text(StrayQuotes.CHARACTERS), width))) {
      brokeOnQuote = true;
      throw Refusal.ofRow(
          Code.MALFORMED_INPUT,
          fields.line,
          "opens a quote that encloses lines which read as rows. Set quote=none if quotes are text"
              + " in this file, or quote=\" if those lines are one field.");
    }
    lastWidth = fields.count;
    if (backslashes != null && reader.sawBackslash() && !backslashes.isRuledOut()) {
      backslashes.see(
          fields.line, Stream.of(fields.cells).limit(fields.count).map(Cell::text).toList());
      backslashes.check();
    }
  }

  private Refusal fatal(String finding) {
    brokeOnQuote = true;
    return badQuote(finding);
  }

  private Refusal badQuote(String finding) {
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        fields.line,
        finding + ". Inside quotes, write a quote twice; or set escape=\\ or quote=none.");
  }
}
