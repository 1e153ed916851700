package dev.berth.input.value;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads the usual spellings of dates and times from a slice, without allocating. */
final class MomentText {
  private static final int NONE = -1;
  private static final int MAX_OFFSET_SECONDS = 18 * 3600;
  private static final List<String> MONTHS =
      Stream.of(Month.values()).map(month -> month.name().toLowerCase(Locale.ROOT)).toList();

  private final Moment moment;
  private final int firstYear;
  private byte[] bytes = new byte[0];
  private int at;
  private int end;
  private boolean beforeChrist;

  /** Whether the month is a number, and so only an option can tell it from a two-digit year. */
  private boolean numericMonth;

  MomentText(Moment moment, int firstYear) {
    this.moment = moment;
    this.firstYear = firstYear;
  }

  /**
   * Reads a cell into the moment.
   *
   * @param monthFirst decides a date such as 03/04/2027, which has two readings
   * @param basic whether to read eight digits alone as a date
   */
  boolean scan(Cell cell, boolean monthFirst, boolean basic) {
    bytes = cell.bytes;
    at = cell.firstVisible();
    end = cell.visibleEnd(at);
    moment.clear();
    if (end - at < 4) {
      return false;
    }
    if (bytes[at + 1] == ':' || bytes[at + 2] == ':') {
      return time() && offset();
    }
    beforeChrist = bytes[end - 1] == 'C' && bytes[end - 2] == 'B' && bytes[end - 3] == ' ';
    if (beforeChrist) {
      end -= " BC".length();
    }
    if (!date(monthFirst, basic)) {
      return false;
    }
    if (at == end) {
      return true;
    }
    if (!skip('T') && !skip('t')) {
      skip(',');
      if (!skipSpaces()) {
        return false;
      }
    }
    return time() && offset();
  }

  /** Whether the date that was read is three numbers of two digits, which have many readings. */
  boolean needsOrder() {
    return moment.shortYear && numericMonth;
  }

  private boolean date(boolean monthFirst, boolean basic) {
    if (end - at >= 10 && bytes[at + 4] == '-' && bytes[at + 7] == '-') {
      int century = pair(at);
      int year = pair(at + 2);
      if ((century | year) >= 0 && setDate(century * 100 + year, pair(at + 5), pair(at + 8))) {
        at += 10;
        return true;
      }
    }
    return unusualDate(monthFirst, basic);
  }

  private boolean unusualDate(boolean monthFirst, boolean basic) {
    int start = at;
    int first = number(1, 8);
    int length = at - start;
    if (length == 0) {
      return monthNameFirst();
    }
    if (length == 8) {
      return (basic || at < end) && setDate(first / 10_000, first / 100 % 100, first % 100);
    }
    if (at == end) {
      return false;
    }
    char mark = (char) bytes[at++];
    if (length == 4) {
      // 2027.1.5 is more likely a version than a date.
      int least = mark == '.' ? 2 : 1;
      int month = number(least, 2);
      return isDateMark(mark) && skip(mark) && setDate(first, month, number(least, 2));
    }
    if (length > 4) {
      moment.distant = true;
      return bytes[start] != '0' && mark == '-' && isoMonthAndDay(first);
    }
    if (length > 2) {
      return false;
    }
    int second = number(1, 2);
    numericMonth = second != NONE;
    if (!numericMonth) {
      int month = isDateMark(mark) || mark == ' ' ? monthName() : NONE;
      return skip(mark) && setDate(year(), month, first);
    }
    return isDateMark(mark) && skip(mark) && dayAndMonth(first, second, year(), monthFirst);
  }

  private boolean isoMonthAndDay(int year) {
    int month = number(2, 2);
    return skip('-') && setDate(year, month, number(2, 2));
  }

  /** A year of four digits, or of two in the century from the first year. */
  private int year() {
    int start = at;
    int year = number(2, 4);
    moment.shortYear = at - start == 2 && !beforeChrist;
    if (moment.shortYear) {
      return firstYear + Math.floorMod(year - firstYear, 100);
    }
    return at - start == 4 ? year : NONE;
  }

  private boolean setDate(int yearOfEra, int month, int day) {
    moment.distant |= beforeChrist;
    return yearOfEra > 0 && moment.setDate(beforeChrist ? 1 - yearOfEra : yearOfEra, month, day);
  }

  private boolean dayAndMonth(int first, int second, int year, boolean monthFirst) {
    if (first > 12) {
      moment.spelling = DateOrders.DAY_FIRST;
    } else if (second > 12) {
      moment.spelling = DateOrders.MONTH_FIRST;
    } else if (first != second) {
      moment.spelling = DateOrders.EITHER;
    }
    boolean monthLeads = second > 12 || (first <= 12 && monthFirst);
    return monthLeads ? setDate(year, first, second) : setDate(year, second, first);
  }

  private boolean monthNameFirst() {
    int month = monthName();
    int day = skipSpaces() ? number(1, 2) : NONE;
    boolean comma = skip(',');
    numericMonth = false;
    return skipSpaces() && setDate(comma ? year() : number(4, 4), month, day);
  }

  /** An English month, whole or cut to three letters or more. */
  private int monthName() {
    int start = at;
    for (int month = 0; month < MONTHS.size(); month++) {
      String name = MONTHS.get(month);
      at = start;
      while (at < end && at - start < name.length() && lower(at) == name.charAt(at - start)) {
        at++;
      }
      if (at - start >= 3) {
        return month + 1;
      }
    }
    return NONE;
  }

  private boolean time() {
    if (end - at < 8 || bytes[at + 2] != ':' || bytes[at + 5] != ':') {
      return unusualTime();
    }
    at += 8;
    return endOfTime(pair(at - 8), pair(at - 5), pair(at - 2));
  }

  private boolean unusualTime() {
    int hour = number(1, 2);
    boolean extended = skip(':');
    if (!extended && !isDigit(at)) {
      // An hour alone is a time only with AM or PM.
      int afterHour = at;
      return meridiem(hour, 0) && at > afterHour;
    }
    int minute = number(2, 2);
    if (extended ? skip(':') : isDigit(at)) {
      return endOfTime(hour, minute, number(2, 2));
    }
    return minute >= 0 && minute < 60 && meridiem(hour, minute * 60);
  }

  private boolean endOfTime(int hour, int minute, int second) {
    if (at < end && (skip('.') || skip(',')) && !fraction()) {
      return false;
    }
    return minute >= 0
        && minute < 60
        && second >= 0
        && second < 60
        && meridiem(hour, minute * 60 + second);
  }

  /** Sets the time, on the twelve-hour clock if AM or PM follows. */
  private boolean meridiem(int hour, int secondOfHour) {
    int start = at;
    int hourOfDay = hour;
    if (at < end && (bytes[at] == ' ' || lower(at) == 'a' || lower(at) == 'p')) {
      skipSpaces();
      boolean morning = skipWord("am");
      if (morning || skipWord("pm")) {
        hourOfDay = hour >= 1 && hour <= 12 ? hour % 12 + (morning ? 0 : 12) : NONE;
      } else {
        at = start;
      }
    }
    moment.hasTime = true;
    moment.secondOfDay = hourOfDay * 3600L + secondOfHour;
    return hourOfDay >= 0 && hourOfDay < 24;
  }

  private boolean fraction() {
    int start = at;
    int nano = number(1, 9);
    for (int digits = at - start; digits < 9; digits++) {
      nano *= 10;
    }
    moment.nano = nano;
    for (; isDigit(at); at++) {
      moment.finerThanNanos |= bytes[at] != '0';
    }
    return at > start;
  }

  /** Reads the offset, if there is one, and tells whether that was all the text. */
  private boolean offset() {
    if (at == end) {
      return true;
    }
    moment.hasOffset = true;
    skipSpaces();
    boolean west = skip('-');
    if (!west && !skip('+')) {
      return (skipWord("z") || skipWord("utc") || skipWord("gmt")) && at == end;
    }
    int hours = number(2, 2);
    int minutes = skip(':') || at < end ? number(2, 2) : 0;
    int seconds = skip(':') ? number(2, 2) : 0;
    int total = hours * 3600 + minutes * 60 + seconds;
    moment.offsetSeconds = west ? -total : total;
    return at == end
        && (hours | minutes | seconds) >= 0
        && minutes < 60
        && seconds < 60
        && total <= MAX_OFFSET_SECONDS;
  }

  /** The two digits at an index. */
  private int pair(int index) {
    int tens = bytes[index] - '0';
    int ones = bytes[index + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NONE : tens * 10 + ones;
  }

  private int number(int leastDigits, int mostDigits) {
    int start = at;
    int limit = Math.min(end, start + mostDigits);
    int value = 0;
    int i = start;
    for (; i < limit && bytes[i] >= '0' && bytes[i] <= '9'; i++) {
      value = value * 10 + (bytes[i] - '0');
    }
    at = i;
    return i - start < leastDigits ? NONE : value;
  }

  private boolean skip(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skipSpaces() {
    int start = at;
    while (at < end && bytes[at] == ' ') {
      at++;
    }
    return at > start;
  }

  private boolean skipWord(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (at + i == end || lower(at + i) != word.charAt(i)) {
        return false;
      }
    }
    at += word.length();
    return true;
  }

  private int lower(int index) {
    return bytes[index] | 0x20;
  }

  private boolean isDigit(int index) {
    return index < end && bytes[index] >= '0' && bytes[index] <= '9';
  }

  private static boolean isDateMark(char c) {
    return c == '-' || c == '/' || c == '.';
  }
}
