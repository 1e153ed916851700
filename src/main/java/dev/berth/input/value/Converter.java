package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import org.jspecify.annotations.Nullable;

/**
 * Turns cells into values of one column type, checked against all its limits. A strict converter,
 * which inference uses, takes only the spellings that suggest its type: "yes" may fill a boolean
 * column, but does not make one.
 */
abstract class Converter {
  final ColumnType type;
  final boolean strict;
  final ColumnState state;

  Converter(ColumnType type, boolean strict, ColumnState state) {
    this.type = type;
    this.strict = strict;
    this.state = state;
  }

  static Converter of(ColumnType type, boolean strict, ColumnState state) {
    return switch (type.kind()) {
      case BOOLEAN -> new BooleanConverter(type, strict, state);
      case BIGINT -> new IntegerConverter(type, strict, state);
      case DECIMAL ->
          type.syntax() instanceof Syntax.Money money
              ? new MoneyConverter(type, money, state)
              : new DecimalConverter(type, strict, state);
      case REAL, DOUBLE -> new FloatConverter(type, strict, state);
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> new MomentConverter(type, strict, state);
      case UUID -> new UuidConverter(type, strict, state);
      case JSON -> new JsonConverter(type, state);
      case TEXT -> new TextConverter(type, strict, state);
      case BINARY -> new BinaryConverter(type, state);
      case OTHER -> ofOther(type, state);
    };
  }

  private static Converter ofOther(ColumnType type, ColumnState state) {
    Syntax syntax = type.syntax();
    if (syntax instanceof Syntax.Array array) {
      return new ArrayConverter(type, array, state);
    } else if (syntax instanceof Syntax.Range range) {
      return new RangeConverter(type, range, state);
    } else if (syntax instanceof Syntax.Composite) {
      return new CompositeConverter(type, state);
    } else if (syntax instanceof Syntax.Interval interval) {
      return new IntervalConverter(type, interval.finest(), state);
    } else if (syntax == Syntax.Simple.TIME_WITH_OFFSET) {
      return new OffsetTimeConverter(type, state);
    }
    return new OtherConverter(type, state);
  }

  final @Nullable Fault convert(Cell cell, Row row, int column) {
    if (cell.notation == Cell.Notation.CODE && strict && type.kind() != Kind.TEXT) {
      return Fault.UNFORESEEN;
    }
    return cell.notation == Cell.Notation.TYPED
        ? adopt(cell, row, column)
        : parse(cell, row, column);
  }

  /** Converts a cell that holds a slice. Returns null once the row has the value. */
  abstract @Nullable Fault parse(Cell cell, Row row, int column);

  /** Converts a typed cell: by way of its standard text, unless a subclass knows a shorter way. */
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    Cell spelled = new Cell();
    spelled.set(Cell.Notation.LITERAL, cell.text());
    return parse(spelled, row, column);
  }

  /** A value such as NaN, infinity or a year BC may fill a column, but does not make one. */
  final @Nullable Fault acceptSpecial(Cell cell) {
    if (strict) {
      return Fault.SPECIAL;
    }
    state.count(Remark.SPECIAL, cell);
    return null;
  }

  /** The convention on which this type's values depend, if there is one. */
  @Nullable ConventionClues clues() {
    return null;
  }
}
