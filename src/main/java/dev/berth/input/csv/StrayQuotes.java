package dev.berth.input.csv;

import dev.berth.input.value.Cell;
import java.util.List;
import java.util.regex.Pattern;

/** Tells a field of several lines from rows that lie between two quotes that are only text. */
final class StrayQuotes {
  /** How much of a row is enough to tell. */
  static final int CHARACTERS = 64 * 1024;

  private final CsvDialect dialect;
  private final Pattern separator;
  private final byte separatorByte;

  StrayQuotes(CsvDialect dialect) {
    this.dialect = dialect;
    this.separator = Pattern.compile(dialect.separator(), Pattern.LITERAL);
    this.separatorByte = (byte) dialect.undecodedSeparator().charAt(0);
  }

  /** Whether files like this are often written without quoting. Prose has commas on every line. */
  boolean areLikely() {
    return !dialect.options().isQuoteSaid() && !dialect.separator().equals(",");
  }

  /** Whether a quoted field has both a line break and a separator, beside one without quotes. */
  boolean mayBeIn(Cell[] cells, int count) {
    boolean spans = false;
    boolean bare = false;
    for (int i = 0; i < count; i++) {
      bare |= cells[i].notation() == Cell.Notation.BARE;
      spans = spans || (cells[i].notation() == Cell.Notation.QUOTED && spans(cells[i]));
    }
    return spans && bare;
  }

  /** Whether a row's first line, and most of the others, would be rows of this width. */
  boolean enclosesRows(String row, int width) {
    List<String> lines = row.lines().filter(line -> !line.isBlank()).toList();
    String first = lines.get(0);
    long rows =
        lines.stream()
            .skip(1)
            .filter(line -> fields(line) == width && start(line) == start(first))
            .count();
    // Spreadsheets do quote, and write semicolons, so two lines are too few to tell there.
    int least = dialect.separator().equals(";") ? 2 : 1;
    return fields(first) == width && rows >= least && 2 * rows > lines.size() - 1;
  }

  /**
   * Whether a row with text after a closing quote ends with these lines, and holds no other row.
   *
   * @param width that of the rows before it
   */
  boolean isOneRow(String row, int width) {
    String rest = row.substring(row.lastIndexOf(dialect.quote()) + 1);
    boolean open =
        row.chars().filter(c -> c == dialect.quote()).count() % 2 == 1
            && !rest.isBlank()
            && !rest.contains(dialect.separator());
    return !open && row.lines().skip(1).allMatch(line -> fields(line) < width);
  }

  private boolean spans(Cell cell) {
    boolean breaks = false;
    boolean separates = false;
    for (int i = 0; i < cell.size(); i++) {
      byte b = cell.byteAt(i);
      breaks |= b == '\n' || b == '\r';
      separates |= b == separatorByte;
    }
    return breaks && separates;
  }

  private long fields(String line) {
    return separator.matcher(line).results().count() + 1;
  }

  /** What a line starts with: an empty field, a digit or something else. */
  private int start(String line) {
    return line.startsWith(dialect.separator()) ? 0 : Character.isDigit(line.charAt(0)) ? 1 : 2;
  }
}
