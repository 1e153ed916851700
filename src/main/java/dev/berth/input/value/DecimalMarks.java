package dev.berth.input.value;

import org.jspecify.annotations.Nullable;

/** Whether a column's numbers have a decimal point or a decimal comma. */
final class DecimalMarks extends ConventionClues {
  /** {@code 12.5} */
  static final int POINT = 1;

  /** {@code 1.234} */
  static final int POINT_OR_GROUP = 1 << 1;

  /** {@code 1,234.5} and {@code 1,234,567} */
  static final int GROUPED_POINT = 1 << 2;

  /** {@code 12,5} */
  static final int COMMA = 1 << 3;

  /** {@code 1,234} */
  static final int COMMA_OR_GROUP = 1 << 4;

  /** {@code 1.234,5} */
  static final int GROUPED_COMMA = 1 << 5;

  /** {@code 1.234.567}, which may as well be a version or an address. */
  static final int POINT_GROUPS = 1 << 6;

  /** {@code 1.234 €} or {@code 1.234-}: an amount, which seldom has three decimals. */
  static final int AMOUNT_OR_GROUP = 1 << 7;

  /** The spellings of JSON and SQL. */
  static final int STANDARD = POINT | POINT_OR_GROUP;

  private static final int ONLY_POINT = POINT | GROUPED_POINT;
  private static final int ONLY_COMMA = COMMA | GROUPED_COMMA;

  private final @Nullable Boolean comma;
  private final int excluded;
  private final boolean semicolons;
  private @Nullable String commaColumn;
  private boolean pointElsewhere;

  DecimalMarks(@Nullable Boolean comma, String separator) {
    this.comma = comma;
    this.semicolons = separator.equals(";");
    if (comma == null) {
      excluded = separator.equals(",") ? ONLY_COMMA | POINT_GROUPS : 0;
    } else {
      excluded = comma ? ONLY_POINT : ONLY_COMMA | POINT_GROUPS;
    }
    review();
  }

  /** Whether the options or the file's separator rule this spelling out. */
  boolean excludes(int spelling) {
    return (excluded & spelling) != 0;
  }

  /** Whether a value has shown that the comma is the decimal mark, where no option said so. */
  boolean showsComma() {
    return comma == null && hasAny(ONLY_COMMA);
  }

  /** Whether a value has shown that the point is the decimal mark, where no option said so. */
  boolean showsPoint() {
    return comma == null && hasAny(ONLY_POINT);
  }

  /** Whether anything speaks for a decimal comma: the option, a value, or the file's semicolons. */
  boolean expectsComma() {
    return takesSecondReading() || (comma == null && semicolons);
  }

  /** Whether every point so far may mark thousands, in a file that may have a decimal comma. */
  boolean presumesPoint() {
    return comma == null && !excludes(COMMA) && hasAny(POINT_OR_GROUP) && !hasAny(~POINT_OR_GROUP);
  }

  /** Stops presuming a decimal point, since a column of the same file has a decimal comma. */
  void heedCommaIn(String column) {
    commaColumn = column;
    review();
  }

  /** Says whether any column of the file has shown a decimal point. */
  void heedPoint(boolean shown) {
    if (pointElsewhere != shown) {
      pointElsewhere = shown;
      review();
    }
  }

  /** The column whose decimal comma leaves this one with two readings, if one does. */
  @Nullable String contestedBy() {
    return presumesPoint() ? commaColumn : null;
  }

  @Override
  Verdict judge() {
    if (comma != null) {
      return Verdict.SETTLED;
    }
    if (hasAny(ONLY_POINT) && hasAny(ONLY_COMMA | POINT_GROUPS)) {
      return Verdict.MIXED;
    }
    boolean open =
        hasAny(ONLY_COMMA)
            ? hasAny(POINT_OR_GROUP | POINT_GROUPS) && !hasAny(GROUPED_COMMA)
            : hasAny(POINT_GROUPS) || (hasAny(COMMA_OR_GROUP) && !hasAny(GROUPED_POINT));
    return open || isPointInDoubt() ? Verdict.OPEN : Verdict.SETTLED;
  }

  private boolean isPointInDoubt() {
    boolean unsettled = commaColumn != null || !pointElsewhere;
    if (hasAny(AMOUNT_OR_GROUP)) {
      return unsettled && !hasAny(ONLY_POINT | ONLY_COMMA);
    }
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    return presumesPoint() && (semicolons ? unsettled : commaColumn != null);
  }

  @Override
  boolean favoursSecondReading() {
    return comma != null ? comma : hasAny(ONLY_COMMA);
  }

  @Override
  String options() {
    return "decimal=point or decimal=comma";
  }

  @Override
  @Nullable String finding() {
    if (showsComma()) {
      return "read the comma as the decimal mark. Set decimal=comma to be sure of it";
    }
    if (comma == null && hasAny(GROUPED_POINT)) {
      return "read the comma as a thousands mark. Set decimal=point to be sure of it";
    }
    return null;
  }
}
