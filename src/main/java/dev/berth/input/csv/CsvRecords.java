package dev.berth.input.csv;

import dev.berth.input.source.Records;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The rows below the header. Blank ones are skipped, except between the rows of one column. */
final class CsvRecords implements Records {
  private final Tokeniser tokeniser;
  private final Fields fields;
  private final Dialect dialect;
  private final long headerLine;
  private final int width;
  private final Cell[] nullRow = {new Cell()};

  private boolean started;

  /** Blank lines just above the record in {@link #fields} that are still to be given as nulls. */
  private long blanksAhead;

  CsvRecords(Tokeniser tokeniser, Dialect dialect, Header header) {
    this.tokeniser = tokeniser;
    this.fields = tokeniser.fields;
    this.dialect = dialect;
    this.headerLine = header.lastLine();
    this.width = header.headings().size();
    this.started = headerLine > 0;
  }

  @Override
  public boolean next() {
    if (blanksAhead > 0) {
      blanksAhead--;
      return true;
    }
    long blanks = 0;
    while (tokeniser.next()) {
      if (fields.line <= headerLine) {
        continue;
      }
      if (!tokeniser.isBlank()) {
        blanksAhead = width == 1 && started ? blanks : 0;
        started = true;
        return true;
      }
      blanks++;
    }
    return false;
  }

  @Override
  public long line() {
    return fields.line - blanksAhead;
  }

  @Override
  public Cell[] cells() {
    return blanksAhead > 0 ? nullRow : fields.cells;
  }

  @Override
  public @Nullable Refusal flaw() {
    if (fields.count == width || blanksAhead > 0) {
      return null;
    }
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        fields.line,
        "has "
            + Plural.of(fields.count, "field")
            + " where the file's columns are "
            + width
            + ". Give every column a field, and quote values that hold "
            + dialect.separatorName()
            + " or a line break.");
  }

  @Override
  public String text(int characters) {
    String quote = String.valueOf(dialect.quote());
    String escaped = (dialect.escape() == CsvOptions.NONE ? quote : dialect.escape()) + quote;
    StringJoiner text = new StringJoiner(dialect.separator() + (dialect.spaced() ? " " : ""));
    for (int i = 0; i < fields.count && blanksAhead == 0 && text.length() <= 2 * characters; i++) {
      Cell cell = fields.cells[i];
      boolean quoted = cell.form() == Cell.Form.QUOTED;
      String value = cell.start(characters);
      text.add(quoted ? quote + value.replace(quote, escaped) + quote : value);
    }
    return text.toString();
  }

  @Override
  public void close() {
    tokeniser.close();
  }
}
