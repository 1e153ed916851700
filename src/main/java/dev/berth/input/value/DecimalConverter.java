package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

class DecimalConverter extends NumberConverter {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(NumberText.COMPACT_DIGITS + 1).toArray();

  private final boolean floating;

  DecimalConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
    floating = type.scale() == ColumnType.UNLIMITED;
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = scan(cell);
    if (fault != null) {
      return Double.isFinite(cell.nonFinite()) ? fault : storeNonFinite(cell, row, column);
    }
    if (number.isCompact() && storeCompact(number.unscaled(), number.scale, row, column)) {
      return null;
    }
    return number.isEnormous() ? Fault.OUT_OF_RANGE : store(number.toBigDecimal(), row, column);
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    Row typed = cell.typed();
    boolean stored =
        switch (cell.kind) {
          case BIGINT -> storeCompact(typed.getLong(0), 0, row, column);
          case DECIMAL ->
              typed.isCompact(0) && storeCompact(typed.unscaled(0), typed.scale(0), row, column);
          default -> false;
        };
    if (!stored) {
      return super.adopt(cell, row, column);
    }
    return strict
        ? state.evidence.weigh(Evidence.ofNumber(row.unscaled(column) < 0, row.scale(column)), 0)
        : null;
  }

  /** Only a type without a scale holds the infinities. */
  private @Nullable Fault storeNonFinite(Cell cell, Row row, int column) {
    double value = cell.nonFinite();
    if (!type.special() || (Double.isInfinite(value) && !floating)) {
      return Fault.NOT_FINITE;
    }
    row.setNonFiniteDecimal(column, value);
    return acceptSpecial(cell);
  }

  /** Stores a value that plainly fits, and leaves every other to {@link #store}. */
  private boolean storeCompact(long unscaled, int scale, Row row, int column) {
    if (scale < 0 || scale > Row.COMPACT_SCALE || scale > type.scale()) {
      return false;
    }
    long digits = floating ? type.precision() : (long) type.precision() - type.scale() + scale;
    long bound = POWERS_OF_TEN[(int) Math.max(0, Math.min(NumberText.COMPACT_DIGITS, digits))];
    row.setDecimal(column, unscaled, scale);
    return unscaled < bound && unscaled > -bound;
  }

  private @Nullable Fault store(BigDecimal given, Row row, int column) {
    BigDecimal value = given.scale() > type.scale() ? rescale(given, type.scale()) : given;
    if (value == null) {
      return Fault.TOO_PRECISE;
    }
    long wholeDigits = (long) value.precision() - value.scale();
    boolean fits =
        floating
            ? Math.max(wholeDigits, value.precision()) <= type.precision()
            : wholeDigits <= (long) type.precision() - type.scale();
    if (!fits && value.signum() != 0) {
      return Fault.OUT_OF_RANGE;
    }
    row.setDecimal(column, value);
    return null;
  }
}
