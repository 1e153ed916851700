package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What the numeric types share: reading the digits under the column's decimal mark. */
abstract class NumberConverter extends Converter {
  final NumberText number = new NumberText();

  NumberConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  /** A duration's text is no number, so an integer goes by its digits. */
  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.BIGINT) {
      return super.adopt(cell, row, column);
    }
    Cell digits = new Cell();
    digits.set(Cell.Form.LITERAL, Long.toString(cell.typed().getLong(0)));
    return parse(digits, row, column);
  }

  /** Reads a cell into {@link #number}. */
  final @Nullable Fault scan(Cell cell) {
    DecimalMarks marks = state.marks;
    boolean literal = cell.form == Cell.Form.LITERAL;
    if (!number.scan(cell, !literal && marks.takesSecondReading())) {
      return Fault.NOT_NUMBER;
    }
    if (strict && (number.codeLike || cell.isDeclaredText())) {
      return number.codeLike ? Fault.CODE : Fault.UNFORESEEN;
    }
    if (number.spelling != 0) {
      if (literal) {
        return (number.spelling & ~DecimalMarks.STANDARD) == 0 ? null : Fault.NOT_NUMBER;
      }
      if (marks.excludes(number.spelling)) {
        return marks.takesSecondReading() ? Fault.NEEDS_POINT : Fault.NEEDS_COMMA;
      }
      marks.add(number.spelling);
    }
    return null;
  }

  /** The value with so many digits after the point; null if that takes rounding, unasked for. */
  final @Nullable BigDecimal rescale(BigDecimal value, int scale) {
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    if (rounded.compareTo(value) != 0) {
      if (!state.rules.round()) {
        return null;
      }
      state.count(Remark.ROUNDED);
    }
    return rounded;
  }

  @Override
  final Clues clues() {
    return state.marks;
  }
}
