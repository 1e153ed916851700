package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import org.jspecify.annotations.Nullable;

/** Text for the database to read. A subclass first checks or respells what it would alter. */
class OtherConverter extends Converter {
  private final TextConverter text;
  private final Cell respelled = new Cell();

  /** Ends the reading of a value, from any depth within it. */
  static final class Misfit extends Exception {
    private final Fault fault;

    Misfit(Fault fault) {
      super(null, null, false, false);
      this.fault = fault;
    }

    static void ifAny(@Nullable Fault fault) throws Misfit {
      if (fault != null) {
        throw new Misfit(fault);
      }
    }

    static void unless(boolean sound, Fault fault) throws Misfit {
      ifAny(sound ? null : fault);
    }
  }

  OtherConverter(ColumnType type, ColumnState state) {
    super(type, false, state);
    text = new TextConverter(type, false, state);
  }

  @Override
  final @Nullable Fault parse(Cell cell, Row row, int column) {
    if (cell.isText() && cell.start == cell.end && type.syntax() != Syntax.Simple.MAY_BE_EMPTY) {
      row.setNull(column);
      return null;
    }
    try {
      Misfit.ifAny(text.parse(cell, row, column));
      String changed = respell(cell);
      if (changed == null) {
        return null;
      }
      respelled.set(Cell.Notation.LITERAL, changed);
      return text.parse(respelled, row, column);
    } catch (Misfit misfit) {
      return misfit.fault;
    }
  }

  /** The text that the database is to read; null if that is the cell's own. */
  @Nullable String respell(Cell cell) throws Misfit {
    Misfit.unless(type.syntax() != Syntax.Simple.UNUSABLE_MONEY, Fault.NO_CURRENCY);
    return null;
  }
}
