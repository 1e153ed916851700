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
final class Part {
  /** Values that only the database reads, and that it neither rounds nor puts into a zone. */
  private static final Pattern SPECIAL = Pattern.compile("(?i)[+-]?inf(inity)?|nan|epoch");

  /** A date or timestamp as the database writes it, or with a zone's name for its offset. */
  private static final Pattern ISO =
      Pattern.compile(
          """
          (?ix) (?!0000) (?<year>[0-9]{4,7}) -[0-9]{2}-[0-9]{2}
          (?<time> [\\x20T] [0-9]{1,2} :[0-5][0-9] (:[0-5][0-9] (\\.(?<fraction>[0-9]{1,9}))?)?
            (?<zone> z | [+-][0-9:]{2,8} | \\x20(?<name>[a-z][a-z_/+0-9-]{2,}))?)?
          (?<bc>\\x20BC)?""");

  private final ColumnType type;
  private final ColumnState state;
  private final Converter converter;
  private final boolean checked;
  private final Cell cell = new Cell();
  private final Row row = new Row(1);

  Part(ColumnType type, ColumnState state) {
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
    cell.set(Cell.Form.LITERAL, value);
    Fault fault = converter.parse(cell, row, 0);
    if (fault == null) {
      return type.spell(String.valueOf(row.text(0, type.kind())));
    }
    Misfit.unless(isLeftToDatabase(value.strip(), fault), fault);
    return value;
  }

  private boolean isLeftToDatabase(String value, Fault fault) throws Misfit {
    Matcher iso = ISO.matcher(value);
    if (!iso.matches()) {
      return fault.isUnreadable()
          && (SPECIAL.matcher(value).matches()
              || (type.kind() == Kind.TIME && OffsetTimeConverter.isEndOfDay(value)));
    }
    boolean beyondBerth =
        iso.group("bc") != null || iso.group("year").length() > 4 || iso.group("name") != null;
    if (!(fault == Fault.OUT_OF_RANGE || (fault.isUnreadable() && beyondBerth))
        || !keepsTimeAndZone(iso)) {
      return false;
    }
    String fraction = iso.group("fraction");
    if (fraction != null && fraction.replaceFirst("0+$", "").length() > type.scale()) {
      Misfit.unless(state.rules.round(), Fault.TOO_PRECISE);
      state.count(Remark.ROUNDED);
    }
    return true;
  }

  /** The database would drop a time or zone that the type lacks, and assume a zone of its own. */
  private boolean keepsTimeAndZone(Matcher iso) {
    return switch (type.kind()) {
      case DATE -> iso.group("time") == null;
      case TIMESTAMP -> iso.group("zone") == null;
      case TIMESTAMPTZ -> iso.group("zone") != null;
      default -> false;
    };
  }
}
