package dev.berth.input.csv;

import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.GridSource;
import dev.berth.input.grid.KnownColumns;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import java.util.ArrayList;
import java.util.List;

/** A CSV file whose dialect and header have been found. */
public final class CsvSource extends GridSource {
  private final Dialect dialect;

  private CsvSource(Candidate found, GridOptions layout, KnownColumns table, List<String> notes) {
    super(found.grid(), found.sample(), layout, table, found.grid().bounds(), notes);
    dialect = found.grid().dialect();
  }

  public static CsvSource open(
      Text text, CsvOptions options, GridOptions layout, KnownColumns table, Bounds bounds) {
    List<String> notes = new ArrayList<>();
    Candidate found = new Sniffer(text, options, layout, table, bounds).sniff(notes);
    return new CsvSource(found, layout, table, notes);
  }

  @Override
  public String separator() {
    return dialect.separator();
  }
}
