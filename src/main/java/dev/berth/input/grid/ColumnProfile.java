package dev.berth.input.grid;

import dev.berth.input.value.Lookalike;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the columns of some rows hold, and what that suggests about a row above them. */
final class ColumnProfile {
  private static final int ROWS = 30;

  /** Amounts and dates, also in spellings that need an option or load as text. */
  private static final Pattern FIGURE =
      Pattern.compile("[^\\p{L}\\d]{0,4}+\\d[^\\p{L}]*+(?:[A-Z]{3})?");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("(?i)[-–?.\\s]*|nan|none|-?inf(?:inity)?");
  private static final Pattern YEAR = Pattern.compile("\\s*(?:19|20)\\d\\d\\s*");

  /** What a first row seems to be. */
  enum RowKind {
    DATA,
    NAMES,
    EITHER
  }

  private final Lookalike lookalike = new Lookalike();
  private final List<Line> lines;

  ColumnProfile(List<Line> lines) {
    this.lines = lines.subList(0, Math.min(ROWS, lines.size()));
  }

  /** Judges a row by the columns that hold nothing but numbers or dates. */
  RowKind look(Line top) {
    RowKind look = RowKind.EITHER;
    for (int i = 0; i < top.width(); i++) {
      if (lookalike.isMissing(top.cell(i))) {
        continue;
      }
      boolean value = lookalike.isNumberOrDate(top.cell(i));
      if (lines.isEmpty() ? value : holdsOnlyNumbersOrDates(i)) {
        if (!value || isDateAboveNumbers(top, i)) {
          return RowKind.NAMES;
        }
        look = RowKind.DATA;
      }
    }
    return look;
  }

  /** Whether a row has words above a column of values, and no value but a year anywhere. */
  boolean areNamedBy(Line top) {
    return hasOnlyNames(top) && namedBy(top).findAny().isPresent();
  }

  /** The columns of values above which a row has words. */
  IntStream namedBy(Line top) {
    return IntStream.range(0, top.width())
        .filter(i -> !lookalike.isMissing(top.cell(i)) && !isValue(top.cell(i)) && holdsValues(i));
  }

  /** Whether a row is units: all its cells, or several distinct ones, are words above values. */
  boolean haveUnitsIn(Line top) {
    List<String> units =
        namedBy(top)
            .filter(i -> present(i).size() > 1 && present(i).stream().allMatch(this::isValue))
            .mapToObj(top::cell)
            .filter(cell -> !PLACEHOLDER.matcher(cell).matches())
            .toList();
    return units.size() == top.filled() || units.stream().distinct().count() > 1;
  }

  boolean hasOnlyNames(Line line) {
    return line.cells().stream().noneMatch(cell -> isValue(cell) && !YEAR.matcher(cell).matches());
  }

  /** Whether no row repeats a cell of this one, or reaches further. */
  boolean areUnlike(Line top) {
    return IntStream.range(0, top.usedWidth()).noneMatch(i -> present(i).contains(top.cell(i)))
        && Sample.usedWidth(lines) <= top.usedWidth();
  }

  boolean hasValues() {
    return IntStream.range(0, Sample.usedWidth(lines)).anyMatch(this::holdsValues);
  }

  /** Whether a column is mostly numbers or dates. A footer or a row of units may be among them. */
  boolean holdsValues(int column) {
    List<String> present = present(column);
    return 2 * present.stream().filter(this::isValue).count() > present.size();
  }

  static boolean isFigure(String text) {
    return FIGURE.matcher(text).matches();
  }

  boolean isValue(String text) {
    return isFigure(text) || lookalike.isNumberOrDate(text);
  }

  /** A pivot table has dates for its headings. */
  private boolean isDateAboveNumbers(Line top, int column) {
    return !lines.isEmpty()
        && lookalike.isDate(top.cell(column))
        && present(column).stream().allMatch(lookalike::isNumber);
  }

  private boolean holdsOnlyNumbersOrDates(int column) {
    List<String> present = present(column);
    return !present.isEmpty() && present.stream().allMatch(lookalike::isNumberOrDate);
  }

  private List<String> present(int column) {
    return lines.stream()
        .map(line -> line.cell(column))
        .filter(cell -> !lookalike.isMissing(cell))
        .toList();
  }
}
