package dev.berth.input.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.berth.input.grid.Rows;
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

/** One run of FastCSV over a file, within the limits on a row. */
final class Tokeniser implements Rows {
  /** FastCSV's buffer takes two bytes a character and doubles by copying; the cells take more. */
  private static final int HEAP_PER_ROW_BYTE = 8;

  /** How far FastCSV reads ahead, with room to spare. */
  private static final int READ_AHEAD = 32 * 1024;

  private final Fields fields;
  private final Dialect dialect;
  private final Text text;
  private final Bounds bounds;
  private final SharedMemory.Claim claim;
  private final CsvReader<Fields> reader;
  private final Iterator<Fields> records;
  private final Blanks blanks;
  private boolean blank;
  private long lineAtLastRead;
  private long rowStart;
  private boolean brokeOnQuote;

  Tokeniser(Text text, Dialect dialect, Bounds bounds) {
    this.text = text;
    this.dialect = dialect;
    this.bounds = bounds;
    this.fields = new Fields(dialect, bounds);
    this.blanks = new Blanks(text);
    this.claim = bounds.heap().claim();
    this.reader =
        CsvReader.builder()
            .fieldSeparator(dialect.undecodedSeparator())
            .quoteCharacter(dialect.quote())
            .trimWhitespacesAroundQuotes(dialect.spaced())
            .maxBufferSize((int) Math.min(Integer.MAX_VALUE, bounds.rowBytes() + 2L * READ_AHEAD))
            .build(
                fields, new UndecodedReader(text.open(), dialect, fields.chunk, this::beforeRead));
    this.records = reader.iterator();
  }

  @Override
  public boolean next() {
    try {
      records.next();
    } catch (UncheckedIOException e) {
      throw text.refusal(Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw unwrap(e);
    }
    if (fields.unclosed) {
      throw badQuote("opens a quote that is never closed");
    }
    if (fields.length > bounds.rowBytes()) {
      throw bounds.rowTooLong(fields.line);
    }
    blank = fields.isBlank();
    if (blank) {
      blanks.countBlank(Math.max(0, fields.length) + 1, fields.line);
    } else {
      blanks.countRow(fields.length);
    }
    return !fields.last;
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
    String quote = String.valueOf(dialect.quote());
    String escaped = (dialect.escape() == CsvOptions.NONE ? quote : dialect.escape()) + quote;
    StringJoiner row = new StringJoiner(dialect.separator() + (dialect.spaced() ? " " : ""));
    for (int i = 0; i < fields.count && row.length() <= 2 * characters; i++) {
      Cell cell = fields.cells[i];
      boolean quoted = cell.form() == Cell.Form.QUOTED;
      String value = cell.start(characters);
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
  }

  private RuntimeException unwrap(CsvParseException wrapper) {
    Throwable cause = wrapper.getCause();
    if (cause instanceof Error error) {
      throw error;
    }
    if (cause instanceof RuntimeException failure && !(failure instanceof CsvParseException)) {
      return failure;
    }
    return badQuote("has text after a closing quote");
  }

  private Refusal badQuote(String finding) {
    brokeOnQuote = true;
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        fields.line,
        finding + ". Inside quotes, write a quote twice; or set escape=\\ or quote=none.");
  }
}
