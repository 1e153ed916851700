package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Row;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Raw bytes, or text in PostgreSQL's hex form. */
final class BinaryConverter extends Converter {

  BinaryConverter(ColumnType type, ColumnState state) {
    super(type, false, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (cell.notation == Cell.Notation.BINARY) {
      return store(cell.bytes, cell.start, cell.end - cell.start, row, column);
    }
    String text = cell.text().strip();
    if (!text.startsWith("\\x")) {
      return Fault.NOT_HEX;
    }
    try {
      byte[] bytes = HexFormat.of().parseHex(text, 2, text.length());
      return store(bytes, 0, bytes.length, row, column);
    } catch (IllegalArgumentException e) {
      return Fault.NOT_HEX;
    }
  }

  private @Nullable Fault store(byte[] bytes, int offset, int length, Row row, int column) {
    row.setBytes(column, bytes, offset, length);
    return length > type.max() ? Fault.TOO_LONG : null;
  }
}
