package dev.berth.input.csv;

import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.GridSource;
import dev.berth.input.grid.KnownColumns;
import dev.berth.input.grid.TableLayout;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import java.util.ArrayList;
import java.util.List;

/** A CSV file whose dialect and header have been found. */
public final class CsvSource extends GridSource {
  private final CsvDialect dialect;

  private CsvSource(
      SeparatorCandidate found, GridOptions layout, KnownColumns table, List<String> notes) {
    super(found.grid(), found.sample(), layout, table, found.grid().bounds(), notes);
    dialect = found.grid().dialect();
  }

  public static CsvSource open(
      Text text, CsvOptions options, GridOptions layout, KnownColumns table, Bounds bounds) {
    List<String> notes = new ArrayList<>();
    SeparatorCandidate found = new Sniffer(text, options, layout, table, bounds).sniff(notes);
    return new CsvSource(watched(found, notes), layout, table, notes);
  }

  /** Refuses a database's dump, and has later rows checked if the first leave that open. */
  private static SeparatorCandidate watched(SeparatorCandidate found, List<String> notes) {
    CsvGrid grid = found.grid();
    CsvOptions options = grid.dialect().options();
    TableLayout outline = found.outline();
    if (outline == null
        || !options.mayBeDump()
        || !(found.separator().equals("\t") || found.width() == 1)) {
      return found;
    }
    Backslashes backslashes = new Backslashes(outline.startsWithData(), options.isDumpNullSaid());
    found.sample().lines().forEach(line -> backslashes.see(line.number(), line.cells()));
    backslashes.check();
    backslashes.addNote(notes);
    return new SeparatorCandidate(
        new CsvGrid(grid.text(), grid.dialect(), grid.bounds(), backslashes),
        found.sample(),
        outline);
  }

  @Override
  public String separator() {
    return dialect.separator();
  }
}
