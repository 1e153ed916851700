package dev.berth.database.mysql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.berth.database.WriteTarget;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.LocalDate;
import java.util.Arrays;

/** Rows in the text that LOAD DATA reads: tabs, line feeds, and backslashes as escapes. */
final class LoadDataEncoder {
  private static final int INITIAL = 16 * 1024;
  private static final int KEPT = 1024 * 1024;

  /** Room for any value of a fixed size, and what follows it. */
  private static final int SHORT_VALUE = 96;

  private static final int SECONDS_A_DAY = 86_400;
  private static final long NANOS = 1_000_000_000;
  private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

  private final Kind[] kinds;
  private final boolean numbered;
  private final StringBuilder digits = new StringBuilder();
  private byte[] bytes = new byte[INITIAL];
  private int size;

  LoadDataEncoder(WriteTarget target) {
    kinds = target.columns().stream().map(column -> column.type().kind()).toArray(Kind[]::new);
    numbered = target.numbered();
  }

  void write(Row row, long number) {
    for (int i = 0; i < kinds.length; i++) {
      room(0);
      if (row.isNull(i)) {
        put('\\');
        put('N');
      } else {
        value(row, i);
      }
      put('\t');
    }
    if (numbered) {
      size = NumberOutput.outputLong(number, bytes, size) + 1;
    }
    bytes[size - 1] = '\n';
  }

  int size() {
    return size;
  }

  /** Hands over the lines so far, and lets go of the memory that one huge row took. */
  byte[] take() {
    byte[] taken = Arrays.copyOf(bytes, size);
    size = 0;
    if (bytes.length > KEPT) {
      bytes = new byte[INITIAL];
    }
    return taken;
  }

  private void value(Row row, int i) {
    switch (kinds[i]) {
      case BOOLEAN, BIGINT -> size = NumberOutput.outputLong(row.getLong(i), bytes, size);
      case DECIMAL -> decimal(row, i);
      case REAL, DOUBLE -> {
        // A float too goes as a double, which is how the server reads it.
        digits.setLength(0);
        ascii(digits.append(row.getDouble(i)));
      }
      case DATE -> date(row.getLong(i));
      case TIME -> time(row.getLong(i) / NANOS, row.getLong(i) % NANOS);
      case TIMESTAMP, TIMESTAMPTZ -> {
        date(Math.floorDiv(row.epochSecond(i), SECONDS_A_DAY));
        put(' ');
        time(Math.floorMod(row.epochSecond(i), SECONDS_A_DAY), row.nano(i));
      }
      case UUID -> uuid(row.high(i), row.low(i));
      case TEXT, JSON, OTHER -> text(row.array(i), row.offset(i), row.length(i));
      case BINARY -> binary(row.array(i), row.offset(i), row.length(i));
    }
  }

  private void decimal(Row row, int i) {
    if (!row.isCompact(i)) {
      ascii(row.getDecimal(i).toPlainString());
      return;
    }
    long unit = 1;
    for (int places = row.scale(i); places > 0; places--) {
      unit *= 10;
    }
    if (row.unscaled(i) < 0) {
      put('-');
    }
    long magnitude = Math.abs(row.unscaled(i));
    size = NumberOutput.outputLong(magnitude / unit, bytes, size);
    if (unit > 1) {
      put('.');
      padded(magnitude % unit, row.scale(i));
    }
  }

  private void date(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    padded(date.getYear(), 4);
    put('-');
    padded(date.getMonthValue(), 2);
    put('-');
    padded(date.getDayOfMonth(), 2);
  }

  private void time(long second, long nano) {
    padded(second / 3600, 2);
    put(':');
    padded(second / 60 % 60, 2);
    put(':');
    padded(second % 60, 2);
    if (nano != 0) {
      put('.');
      padded(nano / 1000, 6);
    }
  }

  private void uuid(long high, long low) {
    hex(high >>> 32, 8);
    put('-');
    hex(high >>> 16, 4);
    put('-');
    hex(high, 4);
    put('-');
    hex(low >>> 48, 4);
    put('-');
    hex(low, 12);
  }

  private void text(byte[] text, int offset, int length) {
    int escapes = 0;
    for (int i = offset; i < offset + length; i++) {
      escapes += isSpecial(text[i]) ? 1 : 0;
    }
    room(length + escapes);
    if (escapes == 0) {
      System.arraycopy(text, offset, bytes, size, length);
      size += length;
      return;
    }
    for (int i = offset; i < offset + length; i++) {
      if (isSpecial(text[i])) {
        put('\\');
      }
      put(text[i]);
    }
  }

  private static boolean isSpecial(byte b) {
    return b == '\\' || b == '\t' || b == '\n';
  }

  /** As hex, since MySQL reads every field in the file's character set. */
  private void binary(byte[] data, int offset, int length) {
    room(2 * length);
    for (int i = offset; i < offset + length; i++) {
      hex(data[i], 2);
    }
  }

  private void ascii(CharSequence text) {
    room(text.length());
    for (int i = 0; i < text.length(); i++) {
      put(text.charAt(i));
    }
  }

  private void padded(long value, int width) {
    long rest = value;
    for (int i = size + width - 1; i >= size; i--) {
      bytes[i] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += width;
  }

  private void hex(long value, int width) {
    for (int shift = 4 * (width - 1); shift >= 0; shift -= 4) {
      put(HEX[(int) (value >>> shift) & 15]);
    }
  }

  private void put(int b) {
    bytes[size++] = (byte) b;
  }

  private void room(int more) {
    if (more + SHORT_VALUE > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, size + more + Math.min(bytes.length, KEPT / 4));
    }
  }
}
