package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Syntax;

/** A range, or a multirange. */
final class RangeConverter extends OtherConverter {
  private final ElementReader bound;
  private final boolean multiple;

  RangeConverter(ColumnType type, Syntax.Range range, ColumnState state) {
    super(type, state);
    bound = new ElementReader(range.bound(), state);
    multiple = range.multiple();
  }

  @Override
  String respell(Cell cell) throws Misfit {
    Literal literal = new Literal(cell.text(), Fault.NOT_RANGE);
    if (!multiple) {
      range(literal);
      return literal.finish();
    }
    literal.require("{");
    if (!literal.take("}")) {
      do {
        range(literal);
      } while (literal.take(","));
      literal.require("}");
    }
    return literal.finish();
  }

  @Override
  ConventionClues clues() {
    return state.orders;
  }

  private void range(Literal literal) throws Misfit {
    if (!literal.takeWord("empty")) {
      literal.require("[(");
      literal.field(bound, ",])");
      literal.require(",");
      literal.field(bound, ",])");
      literal.require("])");
    }
  }
}
