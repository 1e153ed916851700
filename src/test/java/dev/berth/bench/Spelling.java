package dev.berth.bench;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** Values as the files spell them. A formatter would take most of the time of writing a file. */
final class Spelling {
  static final int DAYS = 800;

  private static final int DAY_SECONDS = 86_400;
  private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

  private Spelling() {}

  static List<String> row(Object... values) {
    return Stream.of(values).map(value -> value == null ? null : value.toString()).toList();
  }

  static String day(long number) {
    return FIRST_DAY.plusDays(number % DAYS).toString();
  }

  static String moment(long second, String separator) {
    return day(second / DAY_SECONDS)
        + separator
        + padded(second / 3600 % 24, 2)
        + ":"
        + padded(second / 60 % 60, 2)
        + ":"
        + padded(second % 60, 2);
  }

  static String money(long cents) {
    return BigDecimal.valueOf(cents, 2).toPlainString();
  }

  static String fixed(double value, int places) {
    return BigDecimal.valueOf(Math.round(value * Math.pow(10, places)), places).toPlainString();
  }

  static String padded(long number, int width) {
    String digits = Long.toString(number);
    return "0".repeat(width - digits.length()) + digits;
  }
}
