package dev.berth.input.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds up a file's columns, to tell a total from a row that is only named like one. */
final class Sums {
  private static final Pattern DECIMALS = Pattern.compile("[.,](\\d{1,2}|\\d{4,})\\D*$");
  private static final Pattern NO_DIGIT = Pattern.compile("\\D");
  private static final Pattern NEGATIVE = Pattern.compile("[-−(]");
  private static final int CELL_BYTES = 40;
  private static final double ROUNDING = 0.0051;

  /** The ids 1 and 2, or 0 to 2, add up to the next one. */
  private static final int ROWS_PAST_CHANCE = 4;

  private final double[] all;

  /** The sums since the last subtotal. */
  private double[] group;

  private long rows;

  private Sums(int width) {
    all = new double[width];
    group = new double[width];
  }

  /** Those of some labelled rows that have the sum of a column above them. */
  static List<Line> among(List<Line> candidates, Cursor body) {
    Sums sums = new Sums(candidates.stream().mapToInt(Line::width).max().orElse(0));
    List<Line> totals = new ArrayList<>();
    while (body.next()) {
      Line line = TotalLabel.mayBeIn(body.rows.cells(), body.rows.width()) ? Line.of(body) : null;
      TotalLabel label = line == null ? null : TotalLabel.of(line);
      boolean summed = line != null && label != null && sums.areIn(line, label);
      if (summed && candidates.stream().anyMatch(row -> row.number() == body.rows.line())) {
        totals.add(line);
      }
      if (summed) {
        sums.group = new double[sums.all.length];
      } else {
        sums.add(body.rows);
      }
    }
    return totals;
  }

  private void add(RowReader row) {
    rows++;
    for (int i = 0; i < Math.min(all.length, row.width()); i++) {
      double amount = amount(row.cells()[i].text(CELL_BYTES));
      all[i] += amount;
      group[i] += amount;
    }
  }

  private boolean areIn(Line line, TotalLabel label) {
    for (int i = 0; i < all.length && rows > 1; i++) {
      double amount = amount(line.cell(i));
      boolean mayBeId = i < label.column() && rows < ROWS_PAST_CHANCE && amount % 1 == 0;
      if (amount != 0 && !mayBeId && (isNear(amount, all[i]) || isNear(amount, group[i]))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNear(double amount, double sum) {
    return Math.abs(amount - sum) < ROUNDING + Math.abs(sum) * 1e-11;
  }

  /** An amount in any spelling, or 0. A mark before three digits is taken to group thousands. */
  private static double amount(String text) {
    if (text.length() >= CELL_BYTES || !ColumnProfile.isFigure(text)) {
      return 0;
    }
    Matcher decimals = DECIMALS.matcher(text);
    int scale = decimals.find() ? decimals.group(1).length() : 0;
    double size = Double.parseDouble(NO_DIGIT.matcher(text).replaceAll("") + "e-" + scale);
    return NEGATIVE.matcher(text).find() ? -size : size;
  }
}
