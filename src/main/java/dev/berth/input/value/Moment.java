package dev.berth.input.value;

import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;

/** A date, a time of day or both, with an offset or without. It is filled anew for each value. */
final class Moment {
  static final long NANOS_PER_SECOND = 1_000_000_000;
  static final long SECONDS_PER_DAY = 86_400;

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
  }

  /** Sets the date, if the calendar has it. */
  boolean setDate(int year, int month, int day) {
    hasDate =
        year >= 0
            && month >= 1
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

  /** Reads text that follows a pattern. */
  boolean parse(String text, DateTimeFormatter pattern) {
    clear();
    try {
      TemporalAccessor parsed = pattern.parse(text);
      LocalDate date = parsed.query(TemporalQueries.localDate());
      LocalTime time = parsed.query(TemporalQueries.localTime());
      if (date != null) {
        hasDate = true;
        epochDay = date.toEpochDay();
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
