package dev.berth.input.value;

/** Something that Berth did to values, counted for the load's notes. */
enum Remark {
  NULL_MARKER("read %s such as NA or NULL as null"),
  NULL_MARKER_KEPT("kept %s as text. Set null=%s if that stands for no value"),
  CURRENCY("read %s without the currency"),
  FORMATTED("read %s as formatted numbers"),
  CUT("stored %s with zeros for the digits that are not written"),
  SPECIAL("stored %s, beyond the usual range of the type"),
  SHORT_YEAR("read %s with a year from %3$s to %4$s. Set first_year to move that century"),
  ROUNDED("rounded %s"),
  OFFSET_APPLIED("moved %s with an offset into the load's timezone, since it keeps no zone"),
  ZONE_ASSUMED("read %s without an offset in the load's timezone, which is UTC unless set"),
  REPEATED_HOUR("read %s in an hour that the clocks repeated as the earlier time");

  /** A format of the values, the first of them, and the first and last year of the century. */
  private final String action;

  Remark(String action) {
    this.action = action;
  }

  /** {@code example} is empty if the note shows none. */
  String note(String column, long count, String example, ValueRules rules) {
    String values =
        Plural.of(count, "value") + (example.isEmpty() ? "" : " such as " + Cell.show(example));
    int year = rules.firstYear();
    return "Column " + column + ": " + action.formatted(values, example, year, year + 99) + ".";
  }
}
