package dev.berth.input.csv;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Records;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import java.util.ArrayList;
import java.util.List;

/** A CSV file whose dialect and header have been found. */
public final class CsvSource implements Source {
  private final Text text;
  private final Bounds bounds;
  private final Dialect dialect;
  private final Header header;
  private final List<String> notes = new ArrayList<>();

  public CsvSource(Text text, CsvOptions options, KnownColumns table, Bounds bounds) {
    this.text = text;
    this.bounds = bounds;
    Sample sample = new Sniffer(text, text.head(), options, bounds).sniff(notes);
    if (sample.lines().isEmpty() && sample.broken() != null) {
      throw sample.broken();
    }
    dialect = sample.dialect();
    header =
        sample.lines().isEmpty()
            ? new Header(List.of(), 0)
            : Header.find(sample, options, table, notes);
    List<String> headings = header.headings();
    if (headings.size() > bounds.columns() && !headings.get(bounds.columns()).isBlank()) {
      throw bounds.tooManyColumns(Math.max(1, header.lastLine()));
    }
  }

  @Override
  public List<String> headings() {
    return header.headings();
  }

  @Override
  public Records records() {
    return new CsvRecords(new Tokeniser(text, dialect, bounds), dialect, header);
  }

  @Override
  public boolean isCommaSeparated() {
    return dialect.separator().equals(",");
  }

  @Override
  public boolean isEmpty() {
    return header.headings().isEmpty();
  }

  @Override
  public List<String> notes() {
    return notes;
  }
}
