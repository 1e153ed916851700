package dev.berth.input.value;

import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;

/** A date, a time of day or both, with an offset or without. It is filled anew for each value. */
final class Moment {
  static final long NANOS_PER_SECOND = 1_000_000_000;
  static final long SECONDS_PER_DAY = 86_400;

  /** The first second of the year 1, and the last day of 9999. */
  private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * SECONDS_PER_DAY;

  static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  boolean hasDate;
  boolean hasTime;
  boolean hasOffset;
  long epochDay;
  long secondOfDay;
  int nano;
  int offsetSeconds;

  /** Whether digits other than zero follow the nanoseconds. */
  boolean finerThanNanos;

  /** One of the spellings of {@link DateOrders}; 0 where the order is beyond doubt. */
  int spelling;

  /** Whether the year was written with two digits. */
  boolean shortYear;

  /** Whether the year was written with BC, or with more than four digits. */
  boolean distant;

  void clear() {
    hasDate = false;
    hasTime = false;
    hasOffset = false;
    epochDay = 0;
    secondOfDay = 0;
    nano = 0;
    offsetSeconds = 0;
    finerThanNanos = false;
    spelling = 0;
    shortYear = false;
    distant = false;
  }

  /** Sets the date, if the calendar has it. The year 0 is 1 BC. */
  boolean setDate(int year, int month, int day) {
    hasDate =
        month >= 1
            && month <= 12
            && day >= 1
            && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    if (hasDate) {
      epochDay = LocalDate.of(year, month, day).toEpochDay();
    }
    return hasDate;
  }

  /** Takes a typed value of a date or time kind. */
  void set(Row typed, Kind kind) {
    clear();
    hasDate = kind != Kind.TIME;
    hasTime = kind != Kind.DATE;
    hasOffset = kind == Kind.TIMESTAMPTZ;
    switch (kind) {
      case DATE -> epochDay = typed.getLong(0);
      case TIME -> {
        secondOfDay = typed.getLong(0) / NANOS_PER_SECOND;
        nano = (int) (typed.getLong(0) % NANOS_PER_SECOND);
      }
      default -> {
        epochDay = Math.floorDiv(typed.epochSecond(0), SECONDS_PER_DAY);
        secondOfDay = Math.floorMod(typed.epochSecond(0), SECONDS_PER_DAY);
        nano = typed.nano(0);
      }
    }
  }

  /** Takes a count of time since 1970, if that falls in the years 1 to 9999. */
  boolean set(BigDecimal count, DateFormat.Epoch unit) {
    clear();
    BigDecimal seconds = count.movePointLeft(unit.digits());
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    long second = whole.longValue();
    BigDecimal nanos = seconds.subtract(whole).movePointRight(9);
    hasDate = true;
    hasTime = true;
    hasOffset = true;
    epochDay = Math.floorDiv(second, SECONDS_PER_DAY);
    secondOfDay = Math.floorMod(second, SECONDS_PER_DAY);
    nano = nanos.intValue();
    finerThanNanos = nanos.compareTo(BigDecimal.valueOf(nano)) != 0;
    return whole.precision() <= NumberText.COMPACT_DIGITS
        && second >= FIRST_SECOND
        && epochDay <= LAST_DAY;
  }

  /** Reads text that follows a pattern. */
  boolean parse(String text, DateFormat.Pattern pattern) {
    clear();
    try {
      TemporalAccessor parsed = pattern.formatter().parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (date != null) {
        hasDate = true;
        epochDay = date.toEpochDay();
        shortYear =
            pattern.yearLetters() == 2
                || (pattern.yearLetters() == 1 && !text.contains(Integer.toString(date.getYear())));
      }
      if (time != null) {
        hasTime = true;
        secondOfDay = time.toSecondOfDay();
        nano = time.get(ChronoField.NANO_OF_SECOND);
      }
      hasOffset = parsed.query(TemporalQueries.zone()) != null;
      if (hasOffset) {
        offsetSeconds = (int) (localSecond() - parsed.getLong(ChronoField.INSTANT_SECONDS));
      }
      return hasDate || hasTime;
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** The date and time as seconds from the epoch, before any offset is applied. */
  long localSecond() {
    return epochDay * SECONDS_PER_DAY + secondOfDay;
  }
}
