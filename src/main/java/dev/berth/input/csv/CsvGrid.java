package dev.berth.input.csv;

import dev.berth.input.grid.Grid;
import dev.berth.input.grid.RowReader;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import org.jspecify.annotations.Nullable;

/**
 * A file as one dialect reads it.
 *
 * @param backslashes what its first rows show of being a dump, if later rows may yet show that
 */
record CsvGrid(Text text, CsvDialect dialect, Bounds bounds, @Nullable Backslashes backslashes)
    implements Grid {

  @Override
  public RowReader open() {
    return new Tokeniser(text, dialect, bounds, backslashes);
  }

  @Override
  public String widthRemedy() {
    return "Give every column a field, and quote values that hold "
        + dialect.separatorName()
        + " or a line break.";
  }
}
