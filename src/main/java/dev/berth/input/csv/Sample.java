package dev.berth.input.csv;

import dev.berth.input.source.Bounds;
import dev.berth.input.source.Text;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file's first rows as one dialect reads them, blank ones left out.
 *
 * @param broken the fault of quoting that ended the sample early, if one did
 * @param spacedThroughout whether a space followed every separator
 */
record Sample(
    Dialect dialect, List<Line> lines, @Nullable Refusal broken, boolean spacedThroughout) {
  private static final int ROWS = 30;
  private static final int BYTES = 256 * 1024;
  private static final int CELL_BYTES = 1024;

  /** One row, with long cells cut short. */
  record Line(long number, List<String> cells, boolean validUtf8) {
    int width() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  static Sample take(Text text, Dialect dialect, Bounds bounds) {
    List<Line> lines = new ArrayList<>();
    try (Tokeniser tokeniser = new Tokeniser(text, dialect, bounds)) {
      Fields fields = tokeniser.fields;
      Refusal broken = null;
      try {
        long bytes = 0;
        while (lines.size() < ROWS && (bytes < BYTES || lines.size() < 3) && tokeniser.next()) {
          if (!tokeniser.isBlank()) {
            lines.add(lineOf(fields));
            bytes += fields.length;
          }
        }
      } catch (Refusal refusal) {
        // Too many fields may be the fault of a wrong separator, as a stray quote may.
        if (!tokeniser.brokeOnQuote() && fields.count <= bounds.columns()) {
          throw refusal;
        }
        broken = refusal;
      }
      return new Sample(dialect, lines, broken, !fields.sawUnspaced);
    }
  }

  /** The table's width: the commonest among the rows, and the greater of two that tie. */
  int width() {
    Map<Integer, Integer> counts = new HashMap<>();
    lines.forEach(line -> counts.merge(line.width(), 1, Integer::sum));
    return counts.entrySet().stream()
        .max(
            Map.Entry.<Integer, Integer>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }

  /** How many of the first rows are a title: they fill less than half of the table's width. */
  int titleRows() {
    // Empty columns that a spreadsheet left at the right are no part of the table.
    int width = Math.min(width(), usedWidth());
    int count = 0;
    while (count < lines.size() && 2 * lines.get(count).filled() < width) {
      count++;
    }
    return count == lines.size() ? 0 : count;
  }

  /** The width of the first row below any title. */
  int headerWidth() {
    return lines.isEmpty() ? 0 : lines.get(titleRows()).width();
  }

  /** How many rows the separator splits as it splits the header; 0 if it leaves that whole. */
  long agreement() {
    int width = headerWidth();
    return width < 2 ? 0 : lines.stream().filter(line -> line.width() == width).count();
  }

  /** Whether most rows are split alike, or the first could not be read for its many fields. */
  boolean suggestsColumns() {
    int width = width();
    long alike = lines.stream().filter(line -> line.width() == width).count();
    return lines.isEmpty()
        ? broken != null && broken.code() == Code.TOO_LARGE
        : width > 1 && 2 * alike > lines.size();
  }

  private int usedWidth() {
    int used = 0;
    for (Line line : lines) {
      for (int i = used; i < line.width(); i++) {
        used = line.cells().get(i).isBlank() ? used : i + 1;
      }
    }
    return used;
  }

  private static Line lineOf(Fields fields) {
    List<String> cells = new ArrayList<>(fields.count);
    boolean valid = true;
    for (int i = 0; i < fields.count; i++) {
      cells.add(fields.cells[i].text(CELL_BYTES));
      valid &= fields.cells[i].isValidUtf8();
    }
    return new Line(fields.line, cells, valid);
  }
}
