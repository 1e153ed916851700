package dev.berth.input.xlsx;

import dev.berth.input.value.Cell;
import dev.berth.input.xlsx.Style.Meaning;
import dev.berth.table.Kind;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Locale;

/** A workbook's calendar, in which a date is a count of days. Excel shows it to the millisecond. */
enum Dates {
  FROM_1900(LocalDate.of(1899, 12, 30)),
  /** The 1904 date system of old Excel for Mac. */
  FROM_1904(LocalDate.of(1904, 1, 1));

  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final int NANOS_PER_MILLI = 1_000_000;

  /** Excel counts a 29 February 1900, so each day before it is one later than it seems. */
  private static final int FALSE_LEAP_DAY = 60;

  private final long dayZero;

  Dates(LocalDate dayZero) {
    this.dayZero = dayZero.toEpochDay();
  }

  /** Fills a cell from a count of days, and tells whether the calendar has such a day. */
  boolean setSerial(Cell cell, double days, Meaning meaning) {
    if (!(Math.abs(days) <= LAST_DAY - dayZero + 1)) {
      return false;
    }
    long millis = Math.round(days * DAY);
    if (meaning == Meaning.DURATION || (meaning == Meaning.TIME && millis < 0)) {
      setDuration(cell, Duration.ofMillis(millis));
      return true;
    }
    long day = Math.floorDiv(millis, DAY);
    if (day == 0 && (meaning == Meaning.TIME || (this == FROM_1900 && millis > 0))) {
      setTime(cell, millis);
      return true;
    }
    if (this == FROM_1900 && day <= FALSE_LEAP_DAY) {
      if (day <= 0 || day == FALSE_LEAP_DAY) {
        return false;
      }
      day++;
    }
    setMoment(cell, dayZero + day, millis % DAY, meaning);
    return day >= 0 && dayZero + day <= LAST_DAY;
  }

  /** Fills a cell from the ISO 8601 of a strict workbook, and tells whether it was that. */
  boolean setIso(Cell cell, String text, Meaning meaning) {
    try {
      if (text.startsWith("P") || text.startsWith("-P")) {
        setDuration(cell, Duration.parse(text));
        return true;
      }
      // A sheet has no zones, but JavaScript's writers end every date with Z.
      String[] halves = text.replaceFirst("Z$", "").split("T", 2);
      String last = halves[halves.length - 1];
      long millis = last.contains(":") ? millisOfDay(last) : 0;
      if (halves[0].isEmpty() || halves[0].contains(":")) {
        return setSerial(cell, (double) millis / DAY, Meaning.TIME);
      }
      long day = LocalDate.parse(halves[0]).toEpochDay();
      if (meaning == Meaning.TIME && (day == dayZero || day == FROM_1900.dayZero + 1)) {
        setTime(cell, millis % DAY);
      } else if (meaning == Meaning.DURATION) {
        setDuration(cell, Duration.ofDays(day - dayZero).plusMillis(millis));
      } else {
        setMoment(cell, day + millis / DAY, millis % DAY, meaning);
      }
      return halves.length == 1 || last.contains(":");
    } catch (DateTimeException | ArithmeticException e) {
      return false;
    }
  }

  /** Excel writes up to 17 digits of a second, and Java reads nine. */
  private static long millisOfDay(String time) {
    long nanos = LocalTime.parse(time.replaceFirst("(\\.\\d{9})\\d+$", "$1")).toNanoOfDay();
    return (nanos + NANOS_PER_MILLI / 2) / NANOS_PER_MILLI;
  }

  private static void setTime(Cell cell, long millis) {
    cell.setTyped(Kind.TIME).setLong(0, millis * NANOS_PER_MILLI);
  }

  /** A time of day is kept even where the format hides it. */
  private static void setMoment(Cell cell, long epochDay, long millis, Meaning meaning) {
    if (millis == 0 && meaning != Meaning.DATE_AND_TIME && meaning != Meaning.TIME) {
      cell.setTyped(Kind.DATE).setLong(0, epochDay);
    } else {
      cell.setTyped(Kind.TIMESTAMP)
          .setTimestamp(
              0,
              (epochDay * DAY + millis - millis % 1000) / 1000,
              (int) (millis % 1000) * NANOS_PER_MILLI);
    }
  }

  /** As the sheet shows it, which is text that both a time and an interval column read. */
  private static void setDuration(Cell cell, Duration duration) {
    Duration size = duration.abs();
    String text =
        String.format(
            Locale.ROOT,
            "%s%02d:%02d:%02d.%03d",
            duration.isNegative() ? "-" : "",
            size.toHours(),
            size.toMinutesPart(),
            size.toSecondsPart(),
            size.toMillisPart());
    cell.set(Cell.Notation.TEXT, text.replace(".000", ""));
  }
}
