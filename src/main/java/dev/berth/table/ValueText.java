package dev.berth.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.UUID;

/** The standard text of a value: ISO 8601 times, plain decimals, binary as {@code \x} and hex. */
final class ValueText {
  private ValueText() {}

  static String of(Row row, int i, Kind kind) {
    return switch (kind) {
      case BOOLEAN -> Boolean.toString(row.getLong(i) != 0);
      case BIGINT -> Long.toString(row.getLong(i));
      case DECIMAL -> row.getDecimal(i).toPlainString();
      case REAL -> Float.toString((float) row.getDouble(i));
      case DOUBLE -> Double.toString(row.getDouble(i));
      case DATE -> LocalDate.ofEpochDay(row.getLong(i)).toString();
      case TIME -> ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(row.getLong(i)));
      case TIMESTAMP -> timestamp(row, i);
      case TIMESTAMPTZ -> timestamp(row, i) + "Z";
      case UUID -> new UUID(row.high(i), row.low(i)).toString();
      case JSON, TEXT, OTHER -> new String(row.array(i), row.offset(i), row.length(i), UTF_8);
      case BINARY ->
          "\\x"
              + HexFormat.of()
                  .formatHex(row.array(i), row.offset(i), row.offset(i) + row.length(i));
    };
  }

  private static String timestamp(Row row, int i) {
    return ISO_LOCAL_DATE_TIME.format(
        LocalDateTime.ofEpochSecond(row.epochSecond(i), row.nano(i), ZoneOffset.UTC));
  }
}
