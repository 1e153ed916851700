package dev.berth.input.grid;

import dev.berth.input.value.Cell;
import dev.berth.input.value.Plural;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Watches a pass for totals and remarks below the table. No row is held back for that: a load is
 * whole or not at all, so the refusal can wait until the file has ended.
 */
final class FooterDetector {
  /** More rows than this are no footer. */
  static final int MOST_ROWS = 50;

  /** After so many suspect rows that proved to be data, only total labels are checked. */
  private static final int MOST_FALSE_ALARMS = 1000;

  private static final Pattern PHRASE = Pattern.compile("\\S[ :]+\\S|:$");
  private static final Pattern STATISTIC =
      Pattern.compile(
          "(?iu)\\W*(?:average|avg|mean|median|count|min|max|minimum|maximum|vat|tax|mwst|tva|iva"
              + "|btw|mittelwert|durchschnitt|anzahl|moyenne)\\b.*");

  /** What psql and sqlcmd print below a result. */
  private static final Pattern ROW_COUNT =
      Pattern.compile("(?i)\\(\\d+ (?:row|zeile|ligne|fila|rig|linha|rij).{0,30}\\)\\s*");

  private final ColumnProfile columns;
  private final int width;
  private final boolean startsWithValues;
  private final Supplier<Cursor> body;

  /** The rows since the last that was plainly data. */
  private final List<Entry> tail = new ArrayList<>();

  /** Labels that were followed by rows of data, and so may be ordinary values. */
  private final Set<String> passed = new HashSet<>();

  private boolean passedRemark;
  private boolean hasData;
  private long falseAlarms;

  private record Entry(Line line, @Nullable TotalLabel label, boolean isRemark, boolean fits) {
    boolean isDivider() {
      return line.isRule() || (!fits && line.filled() == 1);
    }
  }

  FooterDetector(Header header, Supplier<Cursor> body) {
    this.columns = new ColumnProfile(header.below());
    this.width = header.headings().size();
    this.startsWithValues = columns.holdsValues(0);
    this.body = body;
  }

  /** Takes note of the cursor's row. */
  void see(Cursor cursor, boolean fits) {
    Cell[] cells = cursor.rows.cells();
    if (tail.isEmpty()
        && fits
        && (falseAlarms > MOST_FALSE_ALARMS
            || (cursor.blanksAbove() == 0 && !startsOddly(cells[0])))
        && !TotalLabel.mayBeIn(cells, cursor.rows.width())) {
      hasData = true;
    } else {
      weigh(Line.of(cursor), fits);
    }
  }

  /** How many of the last rows seen may be a footer. */
  int rows() {
    return tail.size();
  }

  /**
   * The refusal of a footer that would load as data, once the file has ended and its pass is
   * closed.
   */
  @Nullable Refusal refusal() {
    List<Long> totals = totals();
    for (int i = 0; i < tail.size(); i++) {
      Entry entry = tail.get(i);
      TotalLabel label = entry.label();
      if (label != null && totals.contains(entry.line().number())) {
        return refusal(i, "is labelled " + Cell.show(label.text()) + ", like a total");
      }
      if (entry.isRemark() && entry.fits() && hasData) {
        return refusal(i, "reads as a remark below the table, " + Cell.show(entry.line().cell(0)));
      }
    }
    return null;
  }

  /** How many rows at the end do not fit the table, or follow one that does not. */
  long misfits() {
    return hasData ? tail.stream().dropWhile(Entry::fits).count() : 0;
  }

  /** Whether a cell may be words where values should be, a count of rows, or part of a rule. */
  private boolean startsOddly(Cell cell) {
    if (cell.size() < 2) {
      return false;
    }
    byte first = cell.byteAt(0);
    byte second = cell.byteAt(1);
    return second == '-'
        || second == '='
        || (startsWithValues && TotalLabel.isLetter(first))
        || (first == '('
            && cell.byteAt(cell.size() - 1) == ')'
            && !Character.isDigit(cell.byteAt(cell.size() - 2)));
  }

  private void weigh(Line line, boolean fits) {
    TotalLabel label = TotalLabel.of(line);
    boolean remark = isRemark(line);
    boolean goesOn =
        !tail.isEmpty()
            && (STATISTIC.matcher(line.cell(0)).matches()
                || (width > 1
                    && line.filled() == 1
                    && !line.cell(0).isBlank()
                    && !columns.isValue(line.cell(0))));
    boolean likeData = startsWithValues && columns.isValue(line.cell(0)) && line.width() > 1;
    if (tail.size() < MOST_ROWS
        && (label != null || remark || goesOn || line.isRule() || (!fits && !likeData))) {
      tail.add(new Entry(line, label, remark, fits));
      return;
    }
    for (Entry entry : tail) {
      passedRemark |= entry.isRemark();
      TotalLabel earlier = entry.label();
      if (earlier != null && earlier.isPlain() && passed.size() < MOST_ROWS) {
        passed.add(earlier.text());
      }
    }
    tail.clear();
    falseAlarms++;
    hasData = true;
    if (label != null) {
      tail.add(new Entry(line, label, remark, fits));
    }
  }

  private boolean isRemark(Line line) {
    if (line.filled() == 1 && ROW_COUNT.matcher(line.cell(0)).matches()) {
      return true;
    }
    if (passedRemark || !PHRASE.matcher(line.cell(0)).find() || columns.isValue(line.cell(0))) {
      return false;
    }
    boolean setOff = line.blanksAbove() > 0 && width > 1;
    return startsWithValues
        ? setOff || (width > 2 && line.filled() < width)
        : setOff && width > 2 && line.filled() == 1;
  }

  /** The lines of the labelled rows that are totals, by their label or else by their sums. */
  private List<Long> totals() {
    List<Line> totals = new ArrayList<>();
    List<Line> doubtful = new ArrayList<>();
    for (Entry entry : tail) {
      TotalLabel label = entry.label();
      if (label != null && hasData && looksLikeTotal(entry.line(), label)) {
        totals.add(entry.line());
      } else if (label != null && hasFigure(entry.line())) {
        doubtful.add(entry.line());
      }
    }
    if (!doubtful.isEmpty()) {
      try (Cursor cursor = body.get()) {
        totals.addAll(Sums.among(doubtful, cursor));
      }
    }
    return totals.stream().map(Line::number).toList();
  }

  private boolean looksLikeTotal(Line line, TotalLabel label) {
    if (passed.contains(label.text()) || label.isStars()) {
      return false;
    }
    boolean first = IntStream.range(0, label.column()).allMatch(i -> line.cell(i).isBlank());
    if (columns.holdsValues(label.column())) {
      return first || label.isPlain();
    }
    return first && label.isPlain() && (hasFigure(line) || (width > 1 && line.filled() == 1));
  }

  /**
   * A formula counts as a figure, since a sheet that a script wrote has no results for its sums.
   */
  private boolean hasFigure(Line line) {
    return line.cells().stream().anyMatch(cell -> columns.isValue(cell) || cell.startsWith("="))
        || (width > 1 && line.filled() == 1 && line.cell(0).chars().anyMatch(Character::isDigit));
  }

  private Refusal refusal(int index, String finding) {
    int start = index;
    // A rule or a heading may stand above a total.
    while (start > 0 && tail.get(start - 1).isDivider()) {
      start--;
    }
    int count = tail.size() - start;
    return Refusal.ofRow(
        Code.MALFORMED_INPUT,
        tail.get(index).line().number(),
        "%s. Set skip_footer=%s to skip the last %s, or skip_footer=0 if it is data."
            .formatted(finding, count, count == 1 ? "row" : Plural.of(count, "row")));
  }
}
