package dev.berth.input.value;

import dev.berth.input.value.OtherConverter.Misfit;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An array's element, a range's bound or a composite's field. It is read as a column's value is.
 */
final class ElementReader {
  /** A timestamp with a zone's name for its offset. The database knows more names than Java. */
  private static final Pattern ZONED =
      Pattern.compile(
          """
          (?ix) (?!0000) [0-9]{4,7} -[0-9]{2}-[0-9]{2}
          [\\x20T] [0-9]{1,2} :[0-5][0-9] (:[0-5][0-9] (\\.(?<fraction>[0-9]{1,9}))?)?
          \\x20 [a-z][a-z_/+0-9-]{2,} (\\x20BC)?""");

  private final ColumnType type;
  private final ColumnState state;
  private final Converter converter;
  private final boolean checked;
  private final Cell cell = new Cell();
  private final Row row = new Row(1);

  ElementReader(ColumnType type, ColumnState state) {
    this.type = type;
    this.state = state;
    this.converter = Converter.of(type, false, state);
    this.checked = needsCheck(type, state.rules);
  }

  /** Whether the database may alter a value of the type. Any other it stores exactly or refuses. */
  static boolean needsCheck(ColumnType type, ValueRules rules) {
    Syntax syntax = type.syntax();
    return switch (type.kind()) {
      case BOOLEAN, REAL, DOUBLE, UUID, BINARY -> false;
      case BIGINT -> rules.round();
      case DECIMAL -> type.scale() != ColumnType.UNLIMITED;
      case TEXT -> type.precision() != ColumnType.UNLIMITED || type.max() != Long.MAX_VALUE;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, JSON -> true;
      case OTHER ->
          syntax instanceof Syntax.Interval
              || syntax == Syntax.Simple.TIME_WITH_OFFSET
              || syntax == Syntax.Simple.UNUSABLE_MONEY
              || syntax.parts().stream().anyMatch(part -> needsCheck(part, rules));
    };
  }

  /** A value as the database is to read it, in the quotes that all three notations share. */
  String quoted(String value) throws Misfit {
    String text = checked || type.syntax() instanceof Syntax.Array ? convert(value) : value;
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private String convert(String value) throws Misfit {
    cell.set(Cell.Notation.LITERAL, value);
    Fault fault = converter.parse(cell, row, 0);
    if (fault == null) {
      return type.spell(String.valueOf(row.text(0, type.kind())));
    }
    Misfit.unless(isLeftToDatabase(value.strip(), fault), fault);
    return value;
  }

  private boolean isLeftToDatabase(String value, Fault fault) throws Misfit {
    if (!fault.isUnreadable()) {
      return false;
    }
    Matcher zoned = ZONED.matcher(value);
    if (type.kind() != Kind.TIMESTAMPTZ || !zoned.matches()) {
      return value.equalsIgnoreCase("epoch");
    }
    String fraction = zoned.group("fraction");
    if (fraction != null && fraction.replaceFirst("0+$", "").length() > type.scale()) {
      Misfit.unless(state.rules.round(), Fault.TOO_PRECISE);
      state.count(Remark.ROUNDED);
    }
    return true;
  }
}
