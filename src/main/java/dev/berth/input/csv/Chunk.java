package dev.berth.input.csv;

/**
 * The bytes behind the characters that FastCSV was last given. Where it reports a field inside
 * those characters, the cell can refer to the bytes, and nothing is copied.
 */
final class Chunk {
  private static final char[] NO_CHARS = {};

  private char[] chars = NO_CHARS;
  private int charOffset;
  private byte[] bytes = new byte[0];
  private int byteOffset;

  void set(char[] chars, int charOffset, byte[] bytes, int byteOffset) {
    this.chars = chars;
    this.charOffset = charOffset;
    this.bytes = bytes;
    this.byteOffset = byteOffset;
  }

  void clear() {
    chars = NO_CHARS;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Where a field starts among the bytes; negative if it does not lie there. */
  int indexOf(char[] array, int offset) {
    return array == chars && offset >= charOffset ? offset - charOffset + byteOffset : -1;
  }

  /**
   * Whether a quoted field closes at an index, as it does if it had no doubled quotes to undo. Only
   * a closing quote stands alone.
   */
  boolean endsQuote(int index, char quote) {
    return index > 0
        && bytes[index] == quote
        && bytes[index - 1] != quote
        && bytes[index + 1] != quote;
  }
}
