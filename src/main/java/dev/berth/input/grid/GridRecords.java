package dev.berth.input.grid;

import dev.berth.input.source.Records;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows below the header. Blank ones are skipped, except between the rows of one column. */
final class GridRecords implements Records {
  private final Grid grid;
  private final Cursor cursor;
  private final Rows rows;
  private final int width;
  private final int fields;
  private final boolean pads;
  private final Cell nothing = new Cell();
  private final Cell[] padded;

  private boolean started;

  /** Blank lines just above the cursor's row that are still to be given as nulls. */
  private long blanksAhead;

  GridRecords(Grid grid, GridOptions options, Header header, Supplier<Cursor> body) {
    this.grid = grid;
    this.cursor = body.get();
    this.rows = cursor.rows;
    this.width = header.headings().size();
    this.fields = grid.isSparse() ? Integer.MAX_VALUE : header.fields();
    this.pads = options.padsShortRows() || grid.isSparse();
    this.padded = new Cell[width];
    this.started = header.lastLine() > 0;
  }

  @Override
  public boolean next() {
    if (blanksAhead > 0) {
      blanksAhead--;
      return true;
    }
    if (!cursor.next()) {
      return false;
    }
    blanksAhead = width == 1 && started ? cursor.blanksAbove() : 0;
    started = true;
    return true;
  }

  @Override
  public long line() {
    return rows.line() - blanksAhead;
  }

  @Override
  public Cell[] cells() {
    int present = blanksAhead > 0 ? 0 : rows.width();
    if (present >= width) {
      return rows.cells();
    }
    System.arraycopy(rows.cells(), 0, padded, 0, present);
    Arrays.fill(padded, present, width, nothing);
    return padded;
  }

  @Override
  public @Nullable Refusal flaw() {
    if (blanksAhead > 0) {
      return null;
    }
    Refusal flaw = rows.flaw();
    if (flaw != null || fits()) {
      return flaw;
    }
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        rows.line(),
        "has %s where the file's columns are %s. %s"
            .formatted(Plural.of(rows.width(), "field"), width, grid.widthRemedy()));
  }

  @Override
  public String text(int characters) {
    return blanksAhead > 0 ? "" : rows.text(characters);
  }

  @Override
  public void close() {
    cursor.close();
  }

  private boolean fits() {
    int count = rows.width();
    if (count <= width) {
      return count == width || pads;
    }
    for (int i = width; i < count; i++) {
      if (!rows.cells()[i].isBlank()) {
        return false;
      }
    }
    return count <= fields;
  }
}
