package dev.berth.input.grid;

import dev.berth.input.source.Records;
import dev.berth.input.value.Cell;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows below the header. Blank ones are skipped, except between the rows of one column. */
final class GridRecords implements Records {
  private static final String PAD =
      "Give every column a field, or set short_rows=pad to read the missing ones as nulls.";

  private final Grid grid;
  private final Cursor cursor;
  private final RowReader rows;
  private final int width;
  private final int fields;
  private final boolean pads;
  private final Header header;
  private final FooterDetector footer;
  private final int skippedFooter;

  /** Whether to refuse a footer, which is so unless skip_footer is set or the file is a dump. */
  private final boolean refusesFooter;

  private final Cell nothing = new Cell();
  private final Cell[] padded;

  private boolean started;
  private boolean fits;

  /** Blank lines just above the cursor's row that are still to be given as nulls. */
  private long blanksAhead;

  GridRecords(Grid grid, GridOptions options, Header header, Supplier<Cursor> body) {
    this.grid = grid;
    this.cursor = body.get();
    this.rows = cursor.rows;
    this.width = header.headings().size();
    this.fields = grid.isSparse() ? Integer.MAX_VALUE : header.fields();
    this.pads = options.padsShortRows() || grid.isSparse();
    this.header = header;
    this.footer = new FooterDetector(header, body);
    this.skippedFooter = options.footerRows();
    this.refusesFooter = options.skipFooter() == null && !grid.isDump();
    this.padded = new Cell[width];
    this.started = header.lastLine() > 0;
  }

  @Override
  public boolean next() {
    if (blanksAhead > 0) {
      blanksAhead--;
      return true;
    }
    if (!advance()) {
      Refusal refusal = footerRefusal();
      if (refusal != null) {
        throw refusal;
      }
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
    if (fits || blanksAhead > 0) {
      return null;
    }
    Refusal flaw = rows.flaw();
    if (flaw != null) {
      return flaw;
    }
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        rows.line(),
        "has %s where the file's columns are %s. %s"
            .formatted(
                Plural.of(rows.width(), "field"),
                width,
                rows.width() < width ? PAD : grid.widthRemedy()));
  }

  @Override
  public Refusal explain(Refusal refusal) {
    if (blanksAhead > 0) {
      return refusal;
    }
    Line line = Line.of(cursor);
    boolean misfit = !fits;
    int footerRows = footer.rows();
    List<Line> next = new ArrayList<>();
    boolean ended = (misfit || footerRows > 0) && readOn(next);
    // The row is in the footer if no row of data has come since.
    boolean inFooter = ended && footerRows > 0 && footer.rows() == footerRows + next.size();
    Refusal total = inFooter ? footerRefusal() : null;
    if (total != null) {
      return total;
    }
    Header.Units units = header.units();
    String mark = line.commentMark();
    if (units != null && line.number() <= units.lastLine()) {
      return refusal.advising(units.advice());
    }
    if (mark != null) {
      return refusal.advising("If such lines are comments, set comment=" + mark + " to skip them.");
    }
    if (misfit && headsTable(line, next)) {
      return refusal.advising("If it is the header, set skip_rows=" + (line.number() - 1) + ".");
    }
    if (inFooter && footer.misfits() > 0) {
      return refusal.advising(
          "If the table has ended there, set skip_footer="
              + (skippedFooter + footer.misfits())
              + ".");
    }

    return misfit && !refusal.problem().detail().contains("max_rejects")
        ? refusal.advising("With max_rejects=N, up to N such rows are set aside.")
        : refusal;
  }

  @Override
  public String text(int characters) {
    return blanksAhead > 0 ? "" : rows.text(characters);
  }

  @Override
  public void close() {
    cursor.close();
  }

  private boolean advance() {
    if (!cursor.next()) {
      return false;
    }
    fits = rows.flaw() == null && hasWidth();
    footer.see(cursor, fits);
    return true;
  }

  private @Nullable Refusal footerRefusal() {
    cursor.close();
    return refusesFooter ? footer.refusal() : null;
  }

  /** Reads the next few rows, and tells whether the file ends with them. */
  private boolean readOn(List<Line> next) {
    try {
      while (next.size() < FooterDetector.MOST_ROWS) {
        if (!advance()) {
          return true;
        }
        next.add(Line.of(cursor));
      }
      return false;
    } catch (Refusal later) {
      // The first fault is the one to report.
      return false;
    }
  }

  /** Whether a row is a header below a preamble that was long enough to pass for the table. */
  private static boolean headsTable(Line line, List<Line> next) {
    return Sample.commonWidth(next) == line.width() && new ColumnProfile(next).areNamedBy(line);
  }

  private boolean hasWidth() {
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
