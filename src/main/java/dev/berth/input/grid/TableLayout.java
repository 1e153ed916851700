package dev.berth.input.grid;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.stream.IntStream;

/** Where in a sample the table starts: its top row, the preamble above and the rows below. */
public final class TableLayout {
  /** From so many lines on, a preamble with a column of values is a table of its own. */
  private static final int TABLE_LINES = 5;

  private static final int NOTED_LINES = 3;

  private final List<Line> lines;
  private final GridOptions options;
  private final KnownColumns table;
  private final int top;
  private final int width;

  /** The sample must have a row. */
  public TableLayout(Sample sample, GridOptions options, KnownColumns table) {
    this.lines = sample.lines();
    this.options = options;
    this.table = table;
    this.top = options.deniesHeader() ? 0 : findTop();
    this.width = options.deniesHeader() ? Sample.commonWidth(lines) : top().width();
  }

  /** The header, if the file has one. */
  public Line top() {
    return lines.get(top);
  }

  public List<Line> below() {
    return below(top);
  }

  /** The width of the top row or, in a file without a header, of most rows. */
  public int width() {
    return width;
  }

  /** How many rows from the top on have the table's width; 0 if that is one column. */
  public long agreement() {
    return width() < 2 ? 0 : lines.stream().skip(top).filter(this::fits).count();
  }

  /** Whether a row has the table's width, apart from separators at its end. */
  public boolean fits(Line line) {
    return fits(line, width(), options.deniesHeader() ? width() : top().usedWidth());
  }

  /** Whether the top row has words above numbers or dates. */
  public boolean hasPlainHeader() {
    return !options.deniesHeader() && new ColumnProfile(below()).areNamedBy(top());
  }

  /** Whether the file seems to have no header. */
  public boolean startsWithData() {
    return options.deniesHeader()
        || (options.header() == null
            && !new ColumnProfile(below()).hasOnlyNames(top())
            && !table.namesAny(top().cells()));
  }

  /** Whether most rows have one width, of several columns. */
  public boolean suggestsColumns() {
    int common = Sample.commonWidth(lines);
    long alike = lines.stream().filter(line -> line.width() == common).count();
    return common > 1 && 2 * alike > lines.size();
  }

  /** The lines of a header of so many rows. The top row may be the last, below group headings. */
  List<Line> header(int rows) {
    int start = top;
    while (start > Math.max(0, top - rows + 1)
        && headsGroups(start - 1)
        && !continuesHeader(start + rows - 1)) {
      start--;
    }
    int end = start + 1;
    // A blank row counts, or a row of units that has none would cost the first row of data.
    for (long taken = 1; end < lines.size(); end++) {
      taken += lines.get(end).blanksAbove() + 1;
      if (taken > rows) {
        break;
      }
    }
    return lines.subList(start, end);
  }

  /** Notes the lines above the header as skipped, or refuses them if they may be data. */
  void skipPreamble(Line header, List<String> notes) {
    List<Line> preamble = lines.subList(0, lines.indexOf(header));
    if (mayBeData(preamble)) {
      throw refusal(preamble, header);
    }
    if (preamble.size() > NOTED_LINES) {
      notes.add(
          "Skipped line %s to line %s, a preamble above the header."
              .formatted(preamble.get(0).number(), header.number() - 1));
    } else {
      preamble.forEach(
          title -> notes.add("Skipped line " + title.number() + ", a title above the header."));
    }
  }

  private int findTop() {
    int first = firstWideRow();
    Line given = lines.get(first);
    // Trust skip_rows if it is 0, or if it leads to a row that names every column.
    if (options.skipRows() != null
        && (options.skipRows() == 0 || names(given) >= Sample.usedWidth(lines))) {
      return first;
    }
    int best = first;
    int most = 0;
    for (int i = 0; i < lines.size(); i++) {
      if (i > first && isBetterHeader(i, best, most)) {
        best = i;
      }
      most = Math.max(most, names(lines.get(i)));
    }
    return best == 0 ? headerOfTwoTextColumns() : best;
  }

  /**
   * The header of two columns of text below a title; 0 if there is no title. No number or date
   * marks that header, so the sign is a first row that leaves a well-filled column unnamed.
   */
  private int headerOfTwoTextColumns() {
    int index = (int) lines.stream().takeWhile(line -> line.filled() == 1).count();
    if (index == 0 || index >= TABLE_LINES || index + 1 >= lines.size()) {
      return 0;
    }
    Line line = lines.get(index);
    List<Line> rows = below(index);
    ColumnProfile columns = new ColumnProfile(rows);
    // Without its separator, the first row may head one column whose values hold commas.
    boolean isHeader =
        lines.get(0).width() > 1
            && lines.get(0).usedWidth() == 1
            && line.usedWidth() == 2
            && 2 * rows.stream().filter(row -> row.filled() == 2).count() > rows.size()
            && columns.hasOnlyNames(line)
            && columns.areUnlike(line)
            && !isKnownBetter(lines.get(0), line);
    return isHeader ? index : 0;
  }

  /** The first row that fills half of the table's width. */
  private int firstWideRow() {
    int used = Math.min(Sample.commonWidth(lines), Sample.usedWidth(lines));
    int first = 0;
    while (first < lines.size() && 2 * lines.get(first).filled() < used) {
      first++;
    }
    boolean titled = first > 0 && first < lines.size();
    return titled && !isKnownBetter(lines.get(0), lines.get(first)) ? first : 0;
  }

  /**
   * Whether a row is the header in place of one above it.
   *
   * @param most the most cells that any row above it fills
   */
  private boolean isBetterHeader(int index, int rivalIndex, int most) {
    Line line = lines.get(index);
    Line rival = lines.get(rivalIndex);
    boolean fuller = line.filled() > most;
    boolean setOff = isSetOff(index);
    boolean rivalIsOdd =
        index == rivalIndex + 1
            && (rival.commentMark() != null || !fits(line, rival.width(), rival.usedWidth()));
    if (!(fuller || setOff || rivalIsOdd)
        || line.width() < 2
        || line.isRule()
        || !headsRows(index)) {
      return false;
    }
    ColumnProfile columns = new ColumnProfile(below(index));
    if (!columns.hasOnlyNames(line) || isKnownBetter(rival, line)) {
      return false;
    }
    if (fuller && (setOff || columns.areNamedBy(line))) {
      return true;
    }
    return isKnownBetter(line, rival)
        || (line.filled() >= Math.max(2, line.usedWidth())
            && columns.areUnlike(line)
            && columns.namedBy(line).anyMatch(column -> noValueAbove(index, column, columns)));
  }

  private boolean noValueAbove(int index, int column, ColumnProfile columns) {
    return lines.stream().limit(index).noneMatch(line -> columns.isValue(line.cell(column)));
  }

  /** Whether the table has a column of one row's names, and none of another's. */
  private boolean isKnownBetter(Line line, Line rival) {
    return table.namesAny(line.cells()) && !table.namesAny(rival.cells());
  }

  /** Whether most of the next rows have this one's width. */
  private boolean headsRows(int index) {
    Line line = lines.get(index);
    List<Line> next = lines.subList(index + 1, Math.min(lines.size(), index + Sample.SHORT));
    long fitting = next.stream().filter(row -> fits(row, line.width(), line.usedWidth())).count();
    return fitting > 0 && 2 * fitting >= next.size();
  }

  private boolean fits(Line line, int most, int usedWidth) {
    int least = options.padsShortRows() ? Math.min(2, usedWidth) : usedWidth;
    return line.flaw() == null && line.width() >= least && line.usedWidth() <= most;
  }

  /** Whether a blank row lies above this one, in a file that has none between all its rows. */
  private boolean isSetOff(int index) {
    return lines.get(index).blanksAbove() > 0
        && index + 1 < lines.size()
        && lines.get(index + 1).blanksAbove() < lines.get(index).blanksAbove();
  }

  /** The cells that a row fills. Data frames leave the heading of their index empty. */
  private static int names(Line line) {
    boolean indexed = line.cell(0).isBlank() && line.filled() == line.width() - 1;
    return line.filled() + (indexed ? 1 : 0);
  }

  private boolean headsGroups(int index) {
    Line line = lines.get(index);
    return lines.get(index + 1).blanksAbove() == 0
        && line.width() == top().width()
        && (line.filled() > 1 || line.cell(0).isBlank());
  }

  private boolean continuesHeader(int index) {
    return index < lines.size()
        && (lines.get(index).isRule()
            || new ColumnProfile(below(index)).areNamedBy(lines.get(index)));
  }

  private boolean mayBeData(List<Line> preamble) {
    if (preamble.isEmpty()) {
      return false;
    }
    int used = Math.min(width, Sample.usedWidth(lines.subList(top, lines.size())));
    if (preamble.stream().anyMatch(line -> exceedsHalf(line, used))) {
      return true;
    }
    if (isSetOff(top) || hasPlainHeader() || table.namesAny(top().cells())) {
      return isTable(preamble);
    }
    // Nothing shows that the top row is a header, so only what is plainly a title may go.
    // A single word above two columns may as well be the first one's heading.
    if (used == 2 && !preamble.get(0).cell(0).strip().contains(" ")) {
      return true;
    }
    return preamble.stream().filter(line -> line.filled() > 1).count() > 1
        || preamble.size() >= TABLE_LINES;
  }

  /** A line that fills exactly half counts if it has gaps, as the rows of a summary do. */
  private static boolean exceedsHalf(Line line, int width) {
    int filled = names(line);
    return 2 * filled > width || (2 * filled == width && filled > 1 && line.usedWidth() > filled);
  }

  private static boolean isTable(List<Line> preamble) {
    List<Line> rows = preamble.subList(1, preamble.size());
    ColumnProfile columns = new ColumnProfile(rows);
    return preamble.size() >= TABLE_LINES
        && IntStream.range(0, preamble.get(0).width())
            .anyMatch(i -> rows.stream().allMatch(row -> columns.isValue(row.cell(i))));
  }

  private Refusal refusal(List<Line> preamble, Line header) {
    StringBuilder message =
        new StringBuilder(
            "The header seems to be on line %s, but the lines above it may be more than a title. Set skip_rows=%s to skip them"
                .formatted(header.number(), header.number() - 1));
    String mark = preamble.get(0).commentMark();
    if (mark != null && preamble.stream().allMatch(line -> mark.equals(line.commentMark()))) {
      message.append(", or comment=").append(mark);
    } else if (preamble.size() == 1 && options.headerRows() == null && headsGroups(0)) {
      message.append(", or header_rows=2 to join both rows");
    }
    if (options.skipRows() == null && firstWideRow() == 0) {
      message.append(", or skip_rows=0 if the first row is the header");
    }
    return new Refusal(Code.MALFORMED_INPUT, message + ".").atLine(preamble.get(0).number());
  }

  private List<Line> below(int index) {
    return lines.subList(index + 1, lines.size());
  }
}
