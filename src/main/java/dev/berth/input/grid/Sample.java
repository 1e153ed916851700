package dev.berth.input.grid;

import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A grid's first rows, without blank ones, comments and a footer that is to be skipped.
 *
 * @param broken the fault that ended the sample early, if one did
 * @param isWhole whether a longer sample would hold no more
 */
public record Sample(List<Line> lines, @Nullable Refusal broken, boolean isWhole) {
  /** Enough for a file that starts with its table. */
  public static final int SHORT = 30;

  /** Enough to reach past a long preamble. */
  public static final int LONG = 1000;

  private static final int BYTES = 256 * 1024;

  /** A short sample, or a long one if the table may start further down. */
  static Sample of(Grid grid, GridOptions options) {
    Sample sample = take(grid, options, SHORT);
    return sample.isEnough() ? sample : take(grid, options, LONG);
  }

  public static Sample take(Grid grid, GridOptions options, int rows) {
    List<Line> lines = new ArrayList<>();
    Refusal broken = null;
    boolean ended = false;
    long bytes = 0;
    try (Cursor cursor = new Cursor(grid, options, 0, Long.MAX_VALUE)) {
      try {
        while (lines.size() < rows + options.footerRows() && (bytes < BYTES || lines.size() < 3)) {
          if (!cursor.next()) {
            ended = true;
            break;
          }
          lines.add(Line.of(cursor));
          for (int i = 0; i < cursor.rows.width(); i++) {
            bytes += cursor.rows.cells()[i].size() + 1;
          }
        }
      } catch (Refusal refusal) {
        if (!cursor.rows.mayBeMisread()) {
          throw refusal;
        }
        broken = refusal;
      }
    }
    if (ended && !lines.isEmpty()) {
      lines = lines.subList(0, Math.max(1, lines.size() - options.footerRows()));
    }
    if (grid.isSparse()) {
      int widest = lines.stream().mapToInt(Line::width).max().orElse(0);
      lines = lines.stream().map(line -> line.paddedTo(widest)).toList();
    }
    return new Sample(lines, broken, ended || broken != null || bytes >= BYTES);
  }

  /** Whether more rows would not change where the table starts. */
  public boolean isEnough() {
    if (isWhole) {
      return true;
    }
    Line first = lines.get(0);
    int used = usedWidth(lines);
    // Two columns may also be the names and values of a preamble.
    return (used > 2 ? used >= first.width() - 1 : used == first.width() && hasValues())
        && first.filled() >= Math.max(2, used - 1)
        && lines.stream().allMatch(line -> line.width() == first.width());
  }

  private boolean hasValues() {
    return new ColumnProfile(lines.subList(1, lines.size())).hasValues();
  }

  /** The commonest width among some rows, and the greater of two that tie. */
  static int commonWidth(List<Line> lines) {
    return lines.stream()
        .filter(line -> line.flaw() == null)
        .collect(Collectors.groupingBy(Line::width, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** How far the values of some rows reach. Empty columns at the right are no part of a table. */
  static int usedWidth(List<Line> lines) {
    return lines.stream().mapToInt(Line::usedWidth).max().orElse(0);
  }
}
