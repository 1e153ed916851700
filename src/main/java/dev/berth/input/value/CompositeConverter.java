package dev.berth.input.value;

import dev.berth.table.ColumnType;
import java.util.List;

/** A value of a composite type. */
final class CompositeConverter extends OtherConverter {
  private final List<ElementReader> fields;

  CompositeConverter(ColumnType type, ColumnState state) {
    super(type, state);
    fields = type.syntax().parts().stream().map(field -> new ElementReader(field, state)).toList();
  }

  @Override
  String respell(Cell cell) throws Misfit {
    Literal literal = new Literal(cell.text(), Fault.NOT_COMPOSITE);
    literal.require("(");
    for (int i = 0; i < fields.size(); i++) {
      if (i > 0) {
        literal.require(",");
      }
      literal.field(fields.get(i), ",)");
    }
    literal.require(")");
    return literal.finish();
  }

  @Override
  ConventionClues clues() {
    return state.orders;
  }
}
