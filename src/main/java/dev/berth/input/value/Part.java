package dev.berth.input.value;

import dev.berth.input.value.OtherConverter.Misfit;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import dev.berth.table.Syntax;
import java.util.regex.Pattern;

/**
 * An array's element, a range's bound or a composite's field. It is read as a column's value is.
 */
final class Part {
  /** Values that only the database reads, and that it neither rounds nor puts into a zone. */
  private static final Pattern SPECIAL =
      Pattern.compile("(?i)[+-]?inf(inity)?|nan|epoch|24:00(:00)?([+-][0-9:]+)?");

  private static final Pattern NAMED_ZONE =
      Pattern.compile("(?i)[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:]+ [a-z][a-z_/+0-9-]{2,}");

  private final ColumnType type;
  private final Converter converter;
  private final boolean checked;
  private final Cell cell = new Cell();
  private final Row row = new Row(1);

  Part(ColumnType type, ColumnState state) {
    this.type = type;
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
              || syntax.parts().stream().anyMatch(part -> needsCheck(part, rules));
    };
  }

  /** A value as the database is to read it, in the quotes that all three notations share. */
  String quoted(String value) throws Misfit {
    String text = checked || type.syntax() instanceof Syntax.Array ? convert(value) : value;
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  private String convert(String value) throws Misfit {
    cell.set(Cell.Form.LITERAL, value);
    Fault fault = converter.parse(cell, row, 0);
    if (fault == null) {
      return type.spell(String.valueOf(row.text(0, type.kind())));
    }
    Misfit.unless(fault.isUnreadable() && isLeftToDatabase(value.strip()), fault);
    return value;
  }

  private boolean isLeftToDatabase(String value) {
    return SPECIAL.matcher(value).matches()
        || (type.kind() == Kind.TIMESTAMPTZ && NAMED_ZONE.matcher(value).matches());
  }
}
