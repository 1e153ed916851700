package dev.berth.input.xlsx;

import dev.berth.input.grid.Grid;
import dev.berth.input.grid.GridOptions;
import dev.berth.input.grid.Line;
import dev.berth.input.grid.RowReader;
import dev.berth.input.grid.Sample;
import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A sheet without the empty columns to the left of its table.
 *
 * @param margin how many of those there are
 * @param firstLine where the table starts. A title above it may lie in the margin
 */
record SheetGrid(Supplier<RowReader> sheet, int margin, long firstLine) implements Grid {

  /** Finds the margin from the first rows. Without a header, {@code columns} are to be filled. */
  static SheetGrid of(Supplier<RowReader> sheet, GridOptions options, int columns) {
    SheetGrid whole = new SheetGrid(sheet, 0, 0);
    List<Line> lines = Sample.take(whole, options, Sample.LONG).lines();
    boolean mayLackHeader = options.deniesHeader() || !options.columns().isEmpty();
    if (lines.isEmpty() || (mayLackHeader && lines.get(0).width() == columns)) {
      return whole;
    }
    int fullest = lines.stream().mapToInt(Line::filled).max().orElseThrow();
    int titleCells = mayLackHeader ? 0 : Math.max(Math.min(1, fullest - 1), (fullest - 1) / 2);
    List<Line> table = lines.stream().dropWhile(line -> line.filled() <= titleCells).toList();
    long margin =
        table.stream()
            .mapToLong(line -> line.cells().stream().takeWhile(String::isBlank).count())
            .min()
            .orElse(0);
    return margin == 0 ? whole : new SheetGrid(sheet, (int) margin, table.get(0).number());
  }

  @Override
  public RowReader open() {
    return margin == 0 ? sheet.get() : new Shifted(sheet.get());
  }

  @Override
  public boolean isSparse() {
    return true;
  }

  @Override
  public String widthRemedy() {
    return "Give every column a heading, or clear the cells beside the table.";
  }

  /** A row that reaches into the margin starts with its first value. */
  private final class Shifted implements RowReader {
    private final RowReader rows;
    private Cell[] cells = new Cell[0];
    private int shift;

    Shifted(RowReader rows) {
      this.rows = rows;
    }

    @Override
    public boolean next() {
      if (!rows.next()) {
        return false;
      }
      shift = 0;
      while (shift < margin && rows.cells()[shift].isBlank()) {
        shift++;
      }
      cells = Arrays.copyOfRange(rows.cells(), shift, rows.width());
      return true;
    }

    @Override
    public long line() {
      return rows.line();
    }

    @Override
    public int width() {
      return cells.length;
    }

    @Override
    public Cell[] cells() {
      return cells;
    }

    @Override
    public @Nullable Refusal flaw() {
      if (shift == margin || line() < firstLine) {
        return null;
      }
      return Refusal.ofRow(
          Code.MALFORMED_INPUT,
          line(),
          "has %s to the left of the table. Set skip_footer if it is in a footer. %s"
              .formatted(cells[0].shown(), widthRemedy()));
    }

    @Override
    public void close() {
      rows.close();
    }
  }
}
