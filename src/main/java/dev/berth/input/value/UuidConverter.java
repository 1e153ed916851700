package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** UUIDs in their standard form; an existing column also takes braces, or the bare 32 digits. */
final class UuidConverter extends Converter {
  private static final int STANDARD_LENGTH = 36;
  private static final int BARE_LENGTH = 32;
  private static final int[] DIGITS =
      IntStream.range(0, 256).map(c -> Character.digit(c, 16)).toArray();

  UuidConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    byte[] text = cell.bytes;
    int at = cell.firstVisible();
    int length = cell.visibleEnd(at) - at;
    if (!strict && length == STANDARD_LENGTH + 2 && text[at] == '{' && text[at + 37] == '}') {
      at++;
      length = STANDARD_LENGTH;
    }
    boolean dashed =
        length == STANDARD_LENGTH
            && text[at + 8] == '-'
            && text[at + 13] == '-'
            && text[at + 18] == '-'
            && text[at + 23] == '-';
    if (!dashed && (strict || length != BARE_LENGTH)) {
      return Fault.NOT_UUID;
    }
    int dash = dashed ? 1 : 0;
    long first = hex(text, at, 8);
    long second = hex(text, at + 8 + dash, 4);
    long third = hex(text, at + 12 + 2 * dash, 4);
    long fourth = hex(text, at + 16 + 3 * dash, 4);
    long fifth = hex(text, at + 20 + 4 * dash, 12);
    row.setUuid(column, first << 32 | second << 16 | third, fourth << 48 | fifth);
    return (first | second | third | fourth | fifth) < 0 ? Fault.NOT_UUID : null;
  }

  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.UUID) {
      return super.adopt(cell, row, column);
    }
    row.setUuid(column, cell.typed().high(0), cell.typed().low(0));
    return null;
  }

  /** The value of up to 15 hex digits; negative if any is no digit. */
  private static long hex(byte[] text, int from, int digits) {
    long value = 0;
    for (int i = from; i < from + digits; i++) {
      value = value << 4 | DIGITS[text[i] & 0xFF];
    }
    return value;
  }
}
