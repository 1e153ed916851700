package dev.berth.input.csv;

import dev.berth.input.grid.Line;
import dev.berth.input.grid.Sample;
import dev.berth.input.grid.TableLayout;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's first rows as one dialect reads them.
 *
 * @param outline null if it reads none
 */
record SeparatorCandidate(CsvGrid grid, Sample sample, @Nullable TableLayout outline) {
  private static final Pattern AMOUNT =
      Pattern.compile("[^\\d,]{0,4}+\\d[\\d.'’\\h]*+(?:,\\d++)?[^\\d,]{0,4}+");

  String separator() {
    return grid.dialect().separator();
  }

  long agreement() {
    return outline == null ? 0 : outline.agreement();
  }

  int width() {
    return outline == null ? 0 : outline.width();
  }

  /** Whether most rows are split alike, or the first could not be read for its many fields. */
  boolean suggestsColumns() {
    Refusal broken = sample.broken();
    return outline != null
        ? outline.suggestsColumns()
        : broken != null && broken.code() == Code.TOO_LARGE;
  }

  /** Whether this separator wins even though another gives as many rows of equal width. */
  boolean overrules(SeparatorCandidate other) {
    TableLayout theirs = other.outline;
    if (outline == null || theirs == null || agreement() == 0) {
      return false;
    }
    if (other.separator().equals(",") && hasDecimalCommas(outline.below())) {
      // In id,tags above 1,2;3 only the comma splits the header.
      boolean ownsHeader =
          outline.top().number() <= theirs.top().number() || !theirs.hasPlainHeader();
      return outline.hasPlainHeader()
          || (ownsHeader && outline.below().stream().allMatch(outline::fits));
    }
    // The other's first rows are a preamble, and it fails on the very header.
    return outline.hasPlainHeader()
        && outline.below().stream().allMatch(outline::fits)
        && !theirs.hasPlainHeader()
        && theirs.below().stream()
            .anyMatch(line -> line.number() == outline.top().number() && !theirs.fits(line));
  }

  /** Whether most rows are split, and a column of them holds amounts such as 4,20. */
  private boolean hasDecimalCommas(List<Line> below) {
    List<Line> rows = below.isEmpty() ? sample.lines() : below;
    List<Line> split = rows.stream().filter(line -> line.width() > 1).toList();
    return 2 * split.size() > rows.size()
        && IntStream.range(0, width()).anyMatch(column -> hasDecimalCommas(split, column));
  }

  private static boolean hasDecimalCommas(List<Line> rows, int column) {
    List<String> cells =
        rows.stream().map(line -> line.cell(column)).filter(cell -> !cell.isBlank()).toList();
    List<String> amounts = cells.stream().filter(AMOUNT.asMatchPredicate()).toList();
    return 2 * amounts.size() > cells.size() && amounts.stream().anyMatch(a -> a.contains(","));
  }
}
