package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

/** A new column that has shown no value yet. It is text if it stays that way. */
final class VacantConverter extends Converter {
  private final TextConverter text;

  VacantConverter(ColumnType type, ColumnState state) {
    super(type, true, state);
    text = new TextConverter(type, true, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    Fault fault = text.parse(cell, row, column);
    return fault != null || cell.isBlank() || cell.isNullMarker() ? fault : Fault.UNFORESEEN;
  }
}
