package dev.berth.input;

import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.ColumnReader;
import dev.berth.input.value.Fault;
import dev.berth.input.value.Ladder;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import dev.berth.wire.Refusal;

/** Says what is wrong with a value, and advises only what can help with it. */
final class BadValues {
  private final Source source;
  private final Binder binder;

  BadValues(Source source, Binder binder) {
    this.source = source;
    this.binder = binder;
  }

  Refusal describe(Fault fault, Field field, Cell cell, long line) {
    String name = field.binding().name();
    String detail =
        "Line "
            + line
            + ", column "
            + name
            + " ("
            + typeName(field)
            + "): "
            + (fault == Fault.MISSING ? "the value" : cell.shown())
            + " "
            + fault.finding()
            + ". "
            + advice(fault, field, cell, line);
    return new Refusal(fault.code(), detail).atLine(line).inColumn(name);
  }

  /** A type that the table has goes by the table's name for it, and one to come by Berth's. */
  private static String typeName(Field field) {
    ColumnType type = field.reader().type();
    Column existing = field.binding().existing();
    return existing != null && existing.type().equals(type) ? type.sql() : type.label();
  }

  private String advice(Fault fault, Field field, Cell cell, long line) {
    // A format that declares its types has no encoding to name.
    if (fault == Fault.NOT_UTF8 && source.declaredKind(field.index()) != null) {
      return "Correct the value, or load it into a binary column.";
    }
    String remedy = fault.remedy(fault.outgrowsType() && fitsOnceWidened(field, cell, line));
    return fault.isOfFraction() && field.reader().presumesDecimalPoint()
        ? "Set decimal=comma if the point marks thousands. " + remedy
        : remedy;
  }

  private boolean fitsOnceWidened(Field field, Cell cell, long line) {
    Ladder ladder = binder.ladderOnOffer(field.binding());
    if (ladder == null) {
      return false;
    }
    ColumnReader widened = new ColumnReader(ladder, field.binding().rules());
    widened.learn(cell, line);
    return widened.read(cell, new Row(1), 0) == null;
  }
}
