package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

final class IntegerConverter extends NumberConverter {

  IntegerConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = scan(cell);
    if (fault != null) {
      return fault;
    }
    if (strict && !number.whole) {
      return Fault.FRACTION;
    }
    if (number.isCompact() && number.scale == 0) {
      return store(number.unscaled(), row, column);
    }
    if (number.isEnormous()) {
      return Fault.OUT_OF_RANGE;
    }
    BigDecimal whole = rescale(number.toBigDecimal(), 0);
    if (whole == null) {
      return Fault.FRACTION;
    }
    return whole.unscaledValue().bitLength() < Long.SIZE
        ? store(whole.longValue(), row, column)
        : Fault.OUT_OF_RANGE;
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    return cell.kind == Kind.BIGINT
        ? store(cell.typed().getLong(0), row, column)
        : super.adopt(cell, row, column);
  }

  private @Nullable Fault store(long value, Row row, int column) {
    row.setLong(column, value);
    return value < type.min() || value > type.max() ? Fault.OUT_OF_RANGE : null;
  }
}
