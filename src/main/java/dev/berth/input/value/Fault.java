package dev.berth.input.value;

import dev.berth.wire.Code;

/** Why a column cannot take a value. Returned and not thrown, since inference meets many. */
public enum Fault {
  NOT_BOOLEAN("is not true or false"),
  NOT_NUMBER("is not a number"),
  NEEDS_COMMA("is not a number with a point as the decimal mark", "set decimal=comma"),
  NEEDS_POINT("is not a number with a comma as the decimal mark", "set decimal=point"),
  CODE(
      "looks like a code, which a number would not keep as it is written",
      "set types=column:type to declare the column a number"),
  STORED_AS_TEXT("is stored as text in the sheet", "set types=column:type to read it as a number"),
  NO_AMOUNT(
      "may be a code, and no other value shows that these are amounts",
      "set types=column:type if they are"),
  LONE_LETTER("is its only value, and may be a letter", "set types=column:type if it is a boolean"),
  CUT(
      "looks like a long number that lost its last digits in a spreadsheet",
      "export it in full, or set round=true to store it with zeros for them"),
  PERCENT(
      "has two readings",
      "set percent=number to read 12.5% as 12.5, or percent=fraction for 0.125"),
  OTHER_CURRENCY("is in another currency or unit than the column"),
  NOT_FINITE("is not finite, which the column's type cannot hold in this database"),
  SPECIAL("is beyond the usual range of its type", "set types=column:type to store it as such"),
  FRACTION("is not a whole number", "set round=true to round it"),
  TOO_PRECISE(
      "has more digits after the point than the column keeps", "set round=true to round it"),
  OUT_OF_RANGE("is out of the column's range"),
  NOT_DATE("is not a date that Berth can read", "give date_format=column:pattern"),
  OTHER_ORDER("is not a date in the order that date_order gives", "set the other order"),
  SHORT_YEAR(
      "has a year of two digits, so its order is not known",
      "set date_order=dmy or date_order=mdy, or date_format=column:pattern if the year comes first"),
  NOT_EPOCH(
      "is not a time from the year 1 to 9999 in the unit that date_format gives",
      "correct the unit"),
  NOT_TIME("is not a time of day without an offset"),
  NOT_PATTERN("does not follow the column's date_format", "correct the pattern in date_format"),
  HAS_TIME("has a time of day, which a date would lose"),
  HAS_OFFSET("has an offset"),
  SKIPPED_TIME(
      "is a time that the clocks skipped in that zone",
      "set timezone to the zone or offset in which it was written"),
  NEEDS_OFFSET(
      "has no offset, and without a date the load's timezone has two",
      "set timezone to an offset such as -05:00"),
  NOT_INTERVAL("is not an interval that Berth can read, such as 1 day 02:30:00 or P1DT2H30M"),
  TWO_SIGNS(
      "has a minus sign that may or may not apply to its later fields", "give each field a sign"),
  TOO_FINE("has a smaller unit of time than the column keeps", "set round=true to round it"),
  NOT_ARRAY("is not an array, written as {1,2} or [1,2]"),
  NOT_RANGE("is not a range such as [1,5), or for a multirange a list such as {[1,5),[7,9)}"),
  NOT_COMPOSITE("is not a list such as (1,a), with one value for each field of the type"),
  NOT_UUID("is not a UUID"),
  NOT_JSON("is not valid JSON"),
  UNSTORABLE_JSON(
      "is JSON with a repeated key, a NUL, half a surrogate pair or an enormous number"),
  TOO_DEEP(Code.TOO_LARGE, "is JSON nested deeper than the limit", "flatten it"),
  NOT_HEX("is not binary, written as \\x and pairs of hex digits"),
  TOO_LONG("is longer than the column allows"),
  NUL(Code.INVALID_VALUE, "holds a NUL character, which text cannot", "remove it"),
  LONE_SURROGATE(Code.INVALID_VALUE, "holds half of a surrogate pair", "correct the escape"),
  NOT_UTF8(
      Code.MALFORMED_INPUT,
      "is not valid UTF-8",
      "name the file's encoding, such as encoding=windows-1252"),
  NO_CURRENCY(
      Code.INVALID_VALUE,
      "is money, and the database's encoding lacks a character of the currency in its lc_monetary",
      "set lc_monetary to a locale of the database's encoding"),
  ERROR_CELL(Code.INVALID_VALUE, "is an error in the sheet", ""),
  NO_RESULT(
      Code.INVALID_VALUE,
      "is a formula with no stored result",
      "open the workbook in Excel and save it, which calculates it"),
  NO_SUCH_DAY(
      Code.INVALID_VALUE,
      "has the format of a date, but is no day of Excel's calendar",
      "correct the cell or its format"),
  MISSING(Code.CONSTRAINT_VIOLATION, "is null, and the column needs a value", "fill it in"),
  /** The value is sound, and shows that the type chosen so far is not the right one. */
  UNFORESEEN("is unlike the column's other values");

  private final Code code;
  private final String finding;
  private final String remedy;
  private final boolean ofType;

  Fault(String finding) {
    this(finding, "");
  }

  Fault(String finding, String remedy) {
    this.code = Code.INVALID_VALUE;
    this.finding = finding;
    this.remedy = remedy;
    this.ofType = true;
  }

  Fault(Code code, String finding, String remedy) {
    this.code = code;
    this.finding = finding;
    this.remedy = remedy;
    this.ofType = false;
  }

  public Code code() {
    return code;
  }

  /** Completes "The value …". */
  public String finding() {
    return finding;
  }

  /** Whether a column of another type could take the value. */
  public boolean isOfType() {
    return ofType;
  }

  /** Whether the column's type is at fault, and not the option by which the value was read. */
  public boolean outgrowsType() {
    return switch (this) {
      case NEEDS_COMMA,
          NEEDS_POINT,
          CODE,
          CUT,
          PERCENT,
          OTHER_ORDER,
          SHORT_YEAR,
          NOT_PATTERN,
          NOT_EPOCH,
          SKIPPED_TIME,
          NEEDS_OFFSET ->
          false;
      default -> ofType;
    };
  }

  /** Whether the digits after the point are all that is wrong. */
  public boolean isOfFraction() {
    return this == FRACTION || this == TOO_PRECISE;
  }

  /** Whether the value is not of the column's kind at all. */
  public boolean isUnreadable() {
    return switch (this) {
      case NOT_BOOLEAN,
          NOT_NUMBER,
          NOT_DATE,
          NOT_TIME,
          NOT_PATTERN,
          NOT_EPOCH,
          NOT_FINITE,
          NOT_UUID,
          NOT_JSON,
          NOT_HEX,
          NOT_INTERVAL,
          NOT_ARRAY,
          NOT_RANGE,
          NOT_COMPOSITE ->
          true;
      default -> false;
    };
  }

  /** What helps with this fault in particular, as a clause; empty if nothing does. */
  public String remedy() {
    return remedy;
  }
}
