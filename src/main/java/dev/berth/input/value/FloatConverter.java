package dev.berth.input.value;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

/** Floats take the nearest value, which is what a column of their type asks for. */
final class FloatConverter extends NumberConverter {
  /** The powers of ten that a double holds exactly. A float holds the first eleven. */
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  private final boolean single;

  FloatConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
    single = type.kind() == Kind.REAL;
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = scan(cell);
    // A NaN makes a new column double only among numbers that would lose no digits by it.
    if (strict && (cell.notation != Cell.Notation.LITERAL || state.evidence.shows(Evidence.LONG))) {
      return Fault.UNFORESEEN;
    }
    if (fault != null) {
      double word = cell.nonFinite();
      row.setDouble(column, word);
      return Double.isFinite(word) ? fault : null;
    }
    double value = single ? nearestFloat() : nearestDouble();
    row.setDouble(column, value);
    return Double.isInfinite(value) ? Fault.OUT_OF_RANGE : null;
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.DOUBLE && cell.kind != Kind.REAL) {
      return super.adopt(cell, row, column);
    }
    double given = cell.typed().getDouble(0);
    double value = single ? (float) given : given;
    row.setDouble(column, value);
    return Double.isInfinite(value) && Double.isFinite(given) ? Fault.OUT_OF_RANGE : null;
  }

  // One division of two exact numbers rounds once, and so rounds rightly (Clinger's fast path).
  private double nearestDouble() {
    if (!hasExactParts(1L << 53, 22)) {
      return NumberInput.parseDouble(number.standardText(), true);
    }
    double value = (double) number.magnitude / POWERS_OF_TEN[number.scale];
    return number.negative ? -value : value;
  }

  private float nearestFloat() {
    if (!hasExactParts(1L << 24, 10)) {
      return NumberInput.parseFloat(number.standardText(), true);
    }
    float value = (float) number.magnitude / (float) POWERS_OF_TEN[number.scale];
    return number.negative ? -value : value;
  }

  private boolean hasExactParts(long maxMagnitude, int maxScale) {
    return number.isCompact()
        && number.magnitude <= maxMagnitude
        && number.scale >= 0
        && number.scale <= maxScale;
  }
}
