package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

final class BooleanConverter extends Converter {

  BooleanConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (strict && cell.isDeclaredText()) {
      return Fault.UNFORESEEN;
    }
    if (cell.spells("false") || cell.spells("f")) {
      row.setLong(column, 0);
    } else if (cell.spells("true") || cell.spells("t")) {
      row.setLong(column, 1);
    } else if (!strict && (cell.spells("0") || cell.spells("no") || cell.spells("n"))) {
      row.setLong(column, 0);
    } else if (!strict && (cell.spells("1") || cell.spells("yes") || cell.spells("y"))) {
      row.setLong(column, 1);
    } else {
      return Fault.NOT_BOOLEAN;
    }
    return null;
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.BOOLEAN) {
      return super.adopt(cell, row, column);
    }
    row.setLong(column, cell.typed().getLong(0));
    return null;
  }
}
