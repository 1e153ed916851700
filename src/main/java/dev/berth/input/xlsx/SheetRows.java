package dev.berth.input.xlsx;

import dev.berth.input.grid.RowReader;
import dev.berth.input.value.Cell;
import dev.berth.input.zip.Member;
import java.util.Arrays;

/** One pass over the rows of a sheet that hold a value. Each starts in column A. */
final class SheetRows implements RowReader {
  private static final int SHEET_DATA = 2;
  private static final int ROW = 3;

  /** Excel's last row. Other writers go on past it. */
  private static final int LAST_ROW = 1 << 20;

  /** How many columns beyond the limit on a table's may lie to the left of it. */
  private static final int WIDEST_MARGIN = 100;

  private final Workbook workbook;
  private final Xml xml;
  private final SharedStrings strings;
  private final CellValues values;
  private final CellTag tag = new CellTag();

  private Cell[] cells = new Cell[0];
  private int width;
  private long line;
  private long rowsRead;
  private boolean started;
  private boolean ended;

  private SheetRows(Workbook workbook, Member part, SharedStrings strings, boolean percentAsShown) {
    this.workbook = workbook;
    this.strings = strings;
    xml = new Xml(part, strings.claim);
    values = new CellValues(workbook, strings, percentAsShown);
  }

  static RowReader open(Workbook workbook, Member part, boolean percentAsShown) {
    SharedStrings strings = new SharedStrings(workbook);
    try {
      return new SheetRows(workbook, part, strings, percentAsShown);
    } catch (RuntimeException e) {
      strings.close();
      throw e;
    }
  }

  /**
   * Whether a sheet has a row. The strings are the caller's, so that many sheets share one pass.
   */
  static boolean exist(Workbook workbook, Member part, SharedStrings strings) {
    SheetRows rows = new SheetRows(workbook, part, strings, false);
    try (rows.xml) {
      return rows.advance();
    }
  }

  @Override
  public boolean next() {
    if (advance()) {
      return true;
    }
    strings.finish();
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
    try (strings) {
      xml.close();
    }
  }

  private boolean advance() {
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
    return false;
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
      if (column >= workbook.bounds.columns() + WIDEST_MARGIN) {
        throw workbook.bounds.tooManyColumns(line);
      }
      int known = cells.length;
      cells = Arrays.copyOf(cells, column + 1);
      for (int i = known; i <= column; i++) {
        cells[i] = new Cell();
      }
    }
    Cell cell = cells[column];
    if (cell.notation() != Cell.Notation.NULL || (tag.row > 0 && tag.row != line)) {
      throw xml.damaged(null);
    }
    values.fill(cell, tag);
    if (cell.notation() != Cell.Notation.NULL) {
      width = Math.max(width, column + 1);
    }
  }
}
