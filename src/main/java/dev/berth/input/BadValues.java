package dev.berth.input;

import dev.berth.input.ReadOptions.Widen;
import dev.berth.input.source.Source;
import dev.berth.input.value.Cell;
import dev.berth.input.value.ColumnReader;
import dev.berth.input.value.Fault;
import dev.berth.input.value.Remedies;
import dev.berth.input.value.TypeLadder;
import dev.berth.table.Column;
import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.util.ArrayList;
import java.util.List;

/** Says what is wrong with a value, and advises only what can help with it. */
final class BadValues {
  private final Source source;
  private final Binder binder;
  private final ReadOptions options;

  BadValues(Source source, Binder binder, ReadOptions options) {
    this.options = options;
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

  /** The database's name for a type that the table already has, and Berth's name for a new one. */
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
    String advice =
        Remedies.sentence(
            remedies(fault, field, cell, line),
            "or",
            field.binding().name(),
            field.reader().type().kind());
    return fault.isOfFraction() && field.reader().presumesDecimalPoint()
        ? "Set decimal=comma if the point marks thousands. " + advice
        : advice;
  }

  /** What can help, the likeliest first. */
  private List<String> remedies(Fault fault, Field field, Cell cell, long line) {
    List<String> remedies = new ArrayList<>();
    boolean needsText = fault == Fault.CODE || fault == Fault.OTHER_CURRENCY;
    if (needsText && fits(Widen.TEXT, field, cell, line)) {
      remedies.add("set widen=text to make the whole column text");
    }
    String remedy = Remedies.of(fault, cell, field.binding().rules());
    if (!remedy.isEmpty() && !(field.needsValue() && Remedies.isPlaceholder(fault, cell))) {
      remedies.add(remedy);
    }
    boolean outgrown = fault.outgrowsType() && !needsText;
    boolean widens = outgrown && fits(Widen.TRUE, field, cell, line);
    if (widens) {
      remedies.add("set widen=true to widen the column");
    }
    if (options.maxRejects == 0 && fault.code() != Code.TOO_LARGE && fault != Fault.NOT_UTF8) {
      remedies.add("set max_rejects to load the other rows");
    }
    if (fault.isOfType() || fault == Fault.ERROR_CELL) {
      remedies.add("correct the value");
    }
    // Text is seldom wanted, so it is offered only if the load already has widen=true.
    if (options.widen == Widen.TRUE && outgrown && fits(Widen.TEXT, field, cell, line)) {
      remedies.add("set widen=text to make the whole column text");
    }
    return remedies;
  }

  /** Whether the sender could have the value loaded by widening further than was asked. */
  private boolean fits(Widen widen, Field field, Cell cell, long line) {
    Column existing = field.binding().existing();
    if (existing == null || !options.mayAlter || widen.compareTo(options.widen) <= 0) {
      return false;
    }
    TypeLadder ladder = binder.ladder(field.binding(), existing, widen);
    ColumnReader widened =
        new ColumnReader(ladder, field.binding().rules(), field.binding().inferred());
    widened.learn(cell, line);
    return widened.read(cell, new Row(1), 0) == null;
  }
}
