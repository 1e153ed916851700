package dev.berth.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;

/** The standard text of a value: ISO 8601 times, plain decimals, binary as {@code \x} and hex. */
final class ValueText {
  private static final DateTimeFormatter DATE_IN_ERA =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NORMAL)
          .appendPattern("-MM-dd")
          .toFormatter(Locale.ROOT);

  private ValueText() {}

  static String of(Row row, int i, Kind kind) {
    return switch (kind) {
      case BOOLEAN -> Boolean.toString(row.getLong(i) != 0);
      case BIGINT -> Long.toString(row.getLong(i));
      case DECIMAL ->
          row.isFiniteDecimal(i)
              ? row.getDecimal(i).toPlainString()
              : Double.toString(row.getDouble(i));
      case REAL -> Float.toString((float) row.getDouble(i));
      case DOUBLE -> Double.toString(row.getDouble(i));
      case DATE, TIMESTAMP, TIMESTAMPTZ -> dated(row, i, kind);
      case TIME ->
          row.getLong(i) == Row.END_OF_DAY
              ? "24:00:00"
              : ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(row.getLong(i)));
      case UUID -> new UUID(row.high(i), row.low(i)).toString();
      case JSON, TEXT, OTHER -> new String(row.array(i), row.offset(i), row.length(i), UTF_8);
      case BINARY ->
          "\\x"
              + HexFormat.of()
                  .formatHex(row.array(i), row.offset(i), row.offset(i) + row.length(i));
    };
  }

  private static String dated(Row row, int i, Kind kind) {
    if (row.isInfinite(i)) {
      return row.getLong(i) > 0 ? "infinity" : "-infinity";
    }
    if (kind == Kind.DATE) {
      return withEra(LocalDate.ofEpochDay(row.getLong(i)), "");
    }
    LocalDateTime at = LocalDateTime.ofEpochSecond(row.epochSecond(i), row.nano(i), ZoneOffset.UTC);
    return withEra(
        at.toLocalDate(), "T" + ISO_LOCAL_TIME.format(at) + (kind == Kind.TIMESTAMPTZ ? "Z" : ""));
  }

  /** ISO 8601 gives a sign to years outside 0 to 9999, which PostgreSQL does not read. */
  private static String withEra(LocalDate date, String time) {
    int year = date.getYear();
    return year >= 1 && year <= 9999
        ? date + time
        : DATE_IN_ERA.format(date) + time + (year < 1 ? " BC" : "");
  }
}
