package dev.berth.input.grid;

import dev.berth.input.value.Cell;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one row, with long cells cut short.
 *
 * @param cells none if the row has a flaw
 * @param blanksAbove how many blank rows lie just above it
 */
public record Line(
    long number, List<String> cells, long blanksAbove, boolean validUtf8, @Nullable Refusal flaw) {
  private static final int CELL_BYTES = 1024;
  private static final Pattern COMMENT = Pattern.compile("#|//|--(?= )|%(?= )");
  private static final Pattern RULE = Pattern.compile("[-=_+: ]*+");

  static Line of(Cursor cursor) {
    RowReader rows = cursor.rows;
    int width = rows.flaw() == null ? rows.width() : 0;
    List<String> cells = new ArrayList<>(width);
    boolean valid = true;
    for (int i = 0; i < width; i++) {
      Cell cell = rows.cells()[i];
      cells.add(cell.text(CELL_BYTES));
      valid &= cell.isValidUtf8();
    }
    return new Line(rows.line(), cells, cursor.blanksAbove(), valid, rows.flaw());
  }

  public int width() {
    return cells.size();
  }

  /** A cell's text, which is empty past the row's end. */
  public String cell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  /** The width without the empty cells at the end. */
  int usedWidth() {
    int used = width();
    while (used > 0 && cells.get(used - 1).isBlank()) {
      used--;
    }
    return used;
  }

  public int filled() {
    int filled = 0;
    for (String cell : cells) {
      filled += cell.isBlank() ? 0 : 1;
    }
    return filled;
  }

  Line paddedTo(int width) {
    List<String> padded = new ArrayList<>(cells);
    padded.addAll(Collections.nCopies(width - width(), ""));
    return new Line(number, padded, blanksAbove, validUtf8, flaw);
  }

  /** The usual start of a comment, if the row has one. */
  @Nullable String commentMark() {
    Matcher mark = COMMENT.matcher(cell(0));
    return mark.lookingAt() ? mark.group() : null;
  }

  /** Whether the row only draws a line. A dash or two in each cell may stand for missing values. */
  boolean isRule() {
    return cells.stream().allMatch(cell -> RULE.matcher(cell).matches())
        && cells.stream().anyMatch(cell -> cell.strip().length() > 2);
  }
}
