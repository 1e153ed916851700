package dev.berth.input.xlsx;

import dev.berth.input.grid.Rows;
import dev.berth.input.source.Bounds;
import dev.berth.input.source.SharedMemory;
import dev.berth.input.value.Cell;
import dev.berth.input.zip.Member;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a sheet that hold a value. Each starts in column A. */
final class SheetRows implements Rows {
  private static final int SHEET_DATA = 2;
  private static final int ROW = 3;

  /** Excel's last. Other writers go on past it. */
  private static final int LAST_ROW = 1 << 20;

  /** How many columns beyond the limit on a table's may lie to the left of it. */
  private static final int WIDEST_MARGIN = 100;

  private final Bounds bounds;
  private final SharedMemory.Claim claim;
  private final Xml xml;
  private final @Nullable SharedStrings strings;
  private final CellValues values;
  private final CellTag tag = new CellTag();

  private Cell[] cells = new Cell[0];
  private int width;
  private long line;
  private long rowsRead;
  private boolean started;
  private boolean ended;

  SheetRows(Workbook workbook, Member part, boolean percentAsShown) {
    bounds = workbook.bounds;
    SharedMemory heap = bounds.heap();
    claim = heap.claim();
    xml = new Xml(part, claim);
    try {
      Member shared = workbook.strings;
      strings = shared == null ? null : new SharedStrings(shared, workbook.file, heap, claim);
    } catch (RuntimeException e) {
      xml.close();
      throw e;
    }
    values = new CellValues(workbook, strings, percentAsShown, xml, claim);
  }

  @Override
  public boolean next() {
    if (!started) {
      started = true;
      if (!xml.root().equals("worksheet")) {
        throw xml.damaged(null);
      }
      ended = !xml.nextChild(1, "sheetData");
    }
    while (!ended && xml.nextChild(SHEET_DATA, "row")) {
      readRow();
      if (!isBlank()) {
        return true;
      }
    }
    ended = true;
    xml.finish();
    if (strings != null) {
      strings.finish();
    }
    return false;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public Cell[] cells() {
    return cells;
  }

  @Override
  public void close() {
    try (claim;
        strings) {
      xml.close();
    }
  }

  private void readRow() {
    long previous = line;
    int number = tag.readRowNumber(xml);
    line = number > 0 ? number : previous + 1;
    for (int i = 0; i < width; i++) {
      cells[i].setNull();
    }
    width = 0;
    values.startRow(line);
    for (int column = -1; xml.nextChild(ROW, "c"); column = tag.column) {
      tag.read(xml, column);
      if (tag.row > 0 && number == 0) {
        number = tag.row;
        line = number;
      }
      if (tag.hasValue || tag.hasFormula) {
        place();
      }
    }
    // A row that comes late cannot be put in its place, and a gap may stand for rows of nulls.
    if (line <= previous || line > LAST_ROW + ++rowsRead) {
      throw xml.damaged(null);
    }
  }

  private void place() {
    int column = tag.column;
    if (column >= cells.length) {
      if (column >= bounds.columns() + WIDEST_MARGIN) {
        throw bounds.tooManyColumns(line);
      }
      int known = cells.length;
      cells = Arrays.copyOf(cells, column + 1);
      for (int i = known; i <= column; i++) {
        cells[i] = new Cell();
      }
    }
    Cell cell = cells[column];
    if (cell.form() != Cell.Form.NULL || (tag.row > 0 && tag.row != line)) {
      throw xml.damaged(null);
    }
    values.fill(cell, tag);
    if (cell.form() != Cell.Form.NULL) {
      width = Math.max(width, column + 1);
    }
  }
}
