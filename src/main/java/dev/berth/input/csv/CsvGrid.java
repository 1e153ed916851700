package dev.berth.input.csv;

import dev.berth.input.grid.Grid;
import dev.berth.input.grid.Rows;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;

/** A file as one dialect reads it. */
record CsvGrid(Text text, Dialect dialect, Bounds bounds) implements Grid {

  @Override
  public Rows open() {
    return new Tokeniser(text, dialect, bounds);
  }

  @Override
  public String widthRemedy() {
    return "Give every column a field, and quote values that hold "
        + dialect.separatorName()
        + " or a line break.";
  }
}
