package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

final class BooleanConverter extends Converter {
  private static final int BOTH = Evidence.TRUE | Evidence.FALSE;

  BooleanConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (strict && cell.isDeclaredText()) {
      return Fault.UNFORESEEN;
    }
    boolean value;
    if (cell.spells("false") || cell.spells("f")) {
      value = false;
    } else if (cell.spells("true") || cell.spells("t")) {
      value = true;
    } else if (!strict && (cell.spells("0") || cell.spells("no") || cell.spells("n"))) {
      value = false;
    } else if (!strict && (cell.spells("1") || cell.spells("yes") || cell.spells("y"))) {
      value = true;
    } else {
      return Fault.NOT_BOOLEAN;
    }
    row.setLong(column, value ? 1 : 0);
    if (!strict) {
      return null;
    }
    // A letter alone suggests a boolean only beside the other letter, or beside a whole word.
    int shows = cell.spells("f") ? Evidence.FALSE : cell.spells("t") ? Evidence.TRUE : BOTH;
    return state.evidence.weigh(shows, BOTH);
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.BOOLEAN) {
      return super.adopt(cell, row, column);
    }
    row.setLong(column, cell.typed().getLong(0));
    return strict ? state.evidence.weigh(BOTH, BOTH) : null;
  }
}
