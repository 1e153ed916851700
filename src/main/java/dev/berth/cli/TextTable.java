package dev.berth.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Text in aligned columns. */
final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  TextTable(String... headings) {
    add((Object[]) headings);
  }

  /** Adds a row, in which null is an empty cell. */
  TextTable add(@Nullable Object... cells) {
    // Escapes are wider than what they stand for, so they come before the measuring.
    rows.add(Arrays.stream(cells).map(c -> Terminal.printable(Objects.toString(c, ""))).toList());
    return this;
  }

  /** A table's data, where a null must differ from empty text. */
  static TextTable ofValues(List<String> columns, List<List<@Nullable String>> values) {
    TextTable grid = new TextTable(columns.toArray(String[]::new));
    for (List<@Nullable String> row : values) {
      grid.add(row.stream().map(value -> Objects.toString(value, "NULL")).toArray());
    }
    return grid;
  }

  List<String> lines() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], width(row.get(i)));
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private static String line(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < row.size(); i++) {
      line.append(row.get(i)).append(" ".repeat(widths[i] - width(row.get(i)) + 2));
    }
    return line.toString().stripTrailing();
  }

  private static int width(String cell) {
    return cell.codePoints().map(TextTable::width).sum();
  }

  private static int width(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    return switch (Character.UnicodeScript.of(codePoint)) {
      case HAN, HIRAGANA, KATAKANA, HANGUL -> 2;
      default -> 1;
    };
  }
}
