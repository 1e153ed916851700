package dev.berth.input.value;

/** Something that Berth did to values, counted for the load's notes. */
enum Remark {
  NULL_MARKER("read %s such as NA or NULL as null"),
  ROUNDED("rounded %s"),
  OFFSET_APPLIED("moved %s with an offset into the load's timezone, since it keeps no zone"),
  ZONE_ASSUMED("read %s without an offset in the load's timezone, which is UTC unless set"),
  REPEATED_HOUR("read %s in an hour that the clocks repeated as the earlier time");

  private final String action;

  Remark(String action) {
    this.action = action;
  }

  String note(String column, long count) {
    return "Column " + column + ": " + action.replace("%s", Plural.of(count, "value")) + ".";
  }
}
