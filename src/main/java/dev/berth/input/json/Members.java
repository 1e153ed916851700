package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.berth.input.source.Bounds;
import dev.berth.input.value.Cell;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes one object's members from the parser into cells, one for each key of the file. */
final class Members {
  /** No database has names near this long, and a thousand of them are held for the whole load. */
  private static final int MAX_KEY_LENGTH = 1024;

  private final Keys keys;
  private final Bounds bounds;
  private byte[] buffer = new byte[1024];
  private int used;
  private long[] filledInRow = new long[0];
  private long row;

  Cell[] cells = new Cell[0];

  /** A key that the object has twice, if there is one. */
  @Nullable String repeatedKey;

  Members(Keys keys, Bounds bounds) {
    this.keys = keys;
    this.bounds = bounds;
    makeRoom(keys.size());
  }

  /** Reads to the end of the object just begun; {@code origin} is the parser's file position. */
  void read(JsonParser parser, Window window, long origin, long line) throws IOException {
    row++;
    used = 0;
    repeatedKey = null;
    int index = -1;
    int filled = 0;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      index = keys.indexOf(key, index + 1);
      if (index >= bounds.columns() || key.length() > MAX_KEY_LENGTH) {
        throw index >= bounds.columns() ? bounds.tooManyColumns(line) : keyTooLong(key, line);
      }
      makeRoom(index + 1);
      if (filledInRow[index] == row) {
        repeatedKey = key;
      }
      filledInRow[index] = row;
      filled++;
      Cell cell = cells[index];
      switch (parser.nextToken()) {
        case VALUE_NULL -> cell.setNull();
        case VALUE_STRING -> encode(parser, cell, Cell.Form.STRING);
        case START_OBJECT, START_ARRAY -> {
          long start = origin + parser.currentTokenLocation().getByteOffset();
          skipNested(parser, bounds, line);
          int length = (int) (origin + parser.currentLocation().getByteOffset() - start);
          reserve(length);
          System.arraycopy(window.array(), window.indexOf(start), buffer, used, length);
          cell.set(Cell.Form.NESTED, buffer, used, used + length);
          used += length;
        }
        default -> encode(parser, cell, Cell.Form.LITERAL);
      }
    }
    for (int i = 0; filled < keys.size() && i < keys.size(); i++) {
      if (filledInRow[i] != row) {
        cells[i].setNull();
      }
    }
  }

  /** Reads to the end of the object or array just begun. */
  static void skipNested(JsonParser parser, Bounds bounds, long line) throws IOException {
    for (int depth = 1; depth > 0; ) {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (depth > bounds.jsonDepth()) {
        throw bounds.tooDeep(line);
      }
    }
  }

  /** Writes the token as UTF-8. Half a surrogate pair stays visible, for the text check to find. */
  private void encode(JsonParser parser, Cell cell, Cell.Form form) throws IOException {
    char[] chars = parser.getTextCharacters();
    int i = parser.getTextOffset();
    int end = i + parser.getTextLength();
    reserve(end - i < 4096 ? 3 * (end - i) : encodedLength(chars, i, end));
    byte[] out = buffer;
    int at = used;
    while (i < end) {
      if (chars[i] < 0x80) {
        out[at++] = (byte) chars[i++];
        continue;
      }
      int c = Character.codePointAt(chars, i, end);
      i += Character.charCount(c);
      int following = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
      out[at++] = (byte) ((0xFF80 >> following) | (c >> (6 * following)));
      for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
        out[at++] = (byte) (0x80 | ((c >> shift) & 0x3F));
      }
    }
    cell.set(form, out, used, at);
    used = at;
  }

  /** At least the length in UTF-8, and no more unless there are surrogates. */
  private static int encodedLength(char[] chars, int from, int to) {
    int length = 0;
    for (int i = from; i < to; i++) {
      length += chars[i] < 0x80 ? 1 : chars[i] < 0x800 ? 2 : 3;
    }
    return length;
  }

  private void reserve(int size) {
    if (size > buffer.length - used) {
      // The row's earlier cells keep the old array, so nothing needs moving.
      buffer = new byte[Math.max(size, (int) Math.min(bounds.rowBytes(), 2L * buffer.length))];
      used = 0;
    }
  }

  private void makeRoom(int count) {
    int old = cells.length;
    if (count > old) {
      cells = Arrays.copyOf(cells, Math.max(count, 2 * old));
      filledInRow = Arrays.copyOf(filledInRow, cells.length);
      for (int i = old; i < cells.length; i++) {
        cells[i] = new Cell();
      }
    }
  }

  private static Refusal keyTooLong(String key, long line) {
    return new Refusal(
            Code.TOO_LARGE,
            "The key "
                + Cell.show(key)
                + " on line "
                + line
                + " is longer than "
                + MAX_KEY_LENGTH
                + " characters. Shorten it.")
        .atLine(line);
  }
}
