package dev.berth.input.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.berth.input.source.Blanks;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.source.Text;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;

/** One run of FastCSV over a file, within the limits on a row. */
final class Tokeniser implements AutoCloseable {
  /** FastCSV's buffer takes two bytes a character and doubles by copying; the cells take more. */
  private static final int HEAP_PER_ROW_BYTE = 8;

  /** How far FastCSV reads ahead, with room to spare. */
  private static final int READ_AHEAD = 32 * 1024;

  final Fields fields;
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

  /** Reads the next record into {@link #fields}. */
  boolean next() {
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

  /** Whether the record holds only spaces and separators. */
  boolean isBlank() {
    return blank;
  }

  /** Whether the last refusal was about quotes, which another separator might not meet. */
  boolean brokeOnQuote() {
    return brokeOnQuote;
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
