package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import org.jspecify.annotations.Nullable;

/** Text is checked where it lies and passed on unchanged. */
final class TextConverter extends Converter {

  TextConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  @Override
  @Nullable Fault parse(Cell cell, Row row, int column) {
    if (strict && cell.notation == Cell.Notation.NESTED) {
      return Fault.UNFORESEEN;
    }
    Fault fault = check(cell);
    if (fault != null) {
      return fault;
    }
    int length = cell.end - cell.start;
    if (length > type.max()
        || (length > type.precision()
            && Utf8.codePoints(cell.bytes, cell.start, cell.end) > type.precision())) {
      return Fault.TOO_LONG;
    }
    row.setBytes(column, cell.bytes, cell.start, length);
    // pandas writes NaN for a missing value of any type.
    if (cell.notation == Cell.Notation.LITERAL && cell.spells("nan")) {
      state.count(Remark.NULL_MARKER_KEPT, cell);
    }
    if (length >= 2
        && length <= 4
        && endsLikeAMarker(cell)
        && type.kind() == Kind.TEXT
        && cell.isNullMarker()) {
      state.count(Remark.NULL_MARKER_KEPT, cell);
    }
    return null;
  }

  /** A quick test, so that most short text is not compared with each null marker. */
  private static boolean endsLikeAMarker(Cell cell) {
    int last = cell.bytes[cell.end - 1] | 0x20;
    int before = cell.bytes[cell.end - 2] | 0x20;
    return (last == 'a' && (before == 'n' || before == '/'))
        || (last == 'l' && before == 'l')
        || (last == 'n' && cell.bytes[cell.end - 2] == '\\');
  }

  /** What keeps a cell's bytes from being text in any database. */
  static @Nullable Fault check(Cell cell) {
    int stop = Utf8.endOfText(cell.bytes, cell.start, cell.end);
    if (stop == cell.end) {
      return null;
    }
    if (cell.bytes[stop] == 0) {
      return Fault.NUL;
    }
    // A JSON row's own bytes are checked first, so only an escape can have led here.
    return cell.notation == Cell.Notation.STRING ? Fault.LONE_SURROGATE : Fault.NOT_UTF8;
  }
}
