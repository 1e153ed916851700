package dev.berth.input.value;

import org.jspecify.annotations.Nullable;

/** Whether a column's dates put the day or the month first. */
final class DateOrders extends ConventionClues {
  /** {@code 25/04/2027} */
  static final int DAY_FIRST = 1;

  /** {@code 04/25/2027} */
  static final int MONTH_FIRST = 1 << 1;

  /** {@code 03/04/2027} */
  static final int EITHER = 1 << 2;

  @Override
  Verdict judge() {
    if (hasAny(DAY_FIRST) && hasAny(MONTH_FIRST)) {
      return Verdict.MIXED;
    }
    return hasAny(DAY_FIRST | MONTH_FIRST) || !hasAny(EITHER) ? Verdict.SETTLED : Verdict.OPEN;
  }

  @Override
  boolean favoursSecondReading() {
    return hasAny(MONTH_FIRST);
  }

  @Override
  String options() {
    return "date_order=dmy or date_order=mdy";
  }

  @Override
  @Nullable String finding() {
    if (!hasAny(DAY_FIRST | MONTH_FIRST)) {
      return null;
    }
    return "read the dates with the "
        + (hasAny(DAY_FIRST) ? "day first. Set date_order=dmy" : "month first. Set date_order=mdy")
        + ", since another file may not settle it";
  }
}
