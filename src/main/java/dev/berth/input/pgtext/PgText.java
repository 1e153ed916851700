package dev.berth.input.pgtext;

import dev.berth.input.grid.Grid;
import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.GridSource;
import dev.berth.input.grid.KnownColumns;
import dev.berth.input.grid.RowReader;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.Source;
import dev.berth.input.source.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A database's dump of one table. */
public record PgText(Text text, String separator, GridOptions options, Bounds bounds)
    implements Grid {

  public static Source source(
      Text text,
      @Nullable String delimiter,
      GridOptions options,
      KnownColumns table,
      Bounds bounds) {
    Grid grid = new PgText(text, Objects.requireNonNullElse(delimiter, "\t"), options, bounds);
    return new GridSource(grid, options, table, bounds, List.of());
  }

  @Override
  public RowReader open() {
    return new PgTextRows(this);
  }

  @Override
  public boolean isDump() {
    return true;
  }

  @Override
  public String widthRemedy() {
    return "Give every column a field, with a backslash before each separator in a value.";
  }
}
