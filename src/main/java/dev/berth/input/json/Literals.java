package dev.berth.input.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.berth.input.value.Cell;
import dev.berth.input.value.JsonText;
import dev.berth.input.value.Words;
import java.io.IOException;

/**
 * Gives cells the UTF-8 of one row's strings, numbers and booleans. Jackson would decode a string
 * to characters, and encoding those again costs more than all the rest of reading.
 */
final class Literals {
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private byte[] buffer = new byte[1024];
  private int used;

  void clear() {
    used = 0;
  }

  /** Copies the parser's number or boolean. */
  void copy(JsonParser parser, Cell cell) throws IOException {
    char[] chars = parser.getTextCharacters();
    int offset = parser.getTextOffset();
    int length = parser.getTextLength();
    reserve(length);
    byte[] out = buffer;
    int start = used;
    for (int i = 0; i < length; i++) {
      out[start + i] = (byte) chars[offset + i];
    }
    used = start + length;
    cell.set(Cell.Notation.LITERAL, out, start, used);
  }

  /** Takes a string that Jackson has checked, from just after its opening quote. */
  void unquote(byte[] json, int from, Cell cell) {
    int stop = nextSpecial(json, from);
    if (json[stop] == '"') {
      cell.set(Cell.Notation.STRING, json, from, stop);
      return;
    }
    int end = stop;
    while (json[end] != '"') {
      end = nextSpecial(json, end + 2);
    }
    reserve(end - from);
    int start = used;
    for (int at = from; at < end; stop = nextSpecial(json, at)) {
      System.arraycopy(json, at, buffer, used, stop - at);
      used += stop - at;
      at = stop == end ? end : unescape(json, stop);
    }
    cell.set(Cell.Notation.STRING, buffer, start, used);
  }

  /** Appends what an escape stands for, and returns where it ends. */
  private int unescape(byte[] json, int at) {
    if (json[at + 1] != 'u') {
      buffer[used++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(json[at + 1]));
      return at + 2;
    }
    // Half a surrogate pair is written like any character, for the check on text to find.
    int c = JsonText.escapedCodePoint(json, at);
    int following = c < 0x80 ? 0 : c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    buffer[used++] = (byte) (following == 0 ? c : (0xFF80 >> following) | (c >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      buffer[used++] = (byte) (0x80 | ((c >> shift) & 0x3F));
    }
    return at + JsonText.ESCAPE_LENGTH * Character.charCount(c);
  }

  /** The index of the next quote or backslash, of which there is sure to be one. */
  private static int nextSpecial(byte[] json, int from) {
    int i = from;
    for (; i <= json.length - Long.BYTES; i += Long.BYTES) {
      long word = Words.at(json, i);
      long found = Words.matches(word, '"') | Words.matches(word, '\\');
      if (found != 0) {
        return i + Words.firstMarked(found);
      }
    }
    while (json[i] != '"' && json[i] != '\\') {
      i++;
    }
    return i;
  }

  private void reserve(int size) {
    if (size > buffer.length - used) {
      // The row's earlier cells keep the old array, so nothing needs moving.
      buffer = new byte[Math.max(size, Math.min(2 * buffer.length, buffer.length + (1 << 20)))];
      used = 0;
    }
  }
}
