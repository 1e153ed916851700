package dev.berth.input.value;

/** Checks UTF-8 where it lies, so that text reaches the database without being decoded. */
public final class Utf8 {
  /** The bytes of the longest character. */
  public static final int MOST_BYTES = 4;

  private Utf8() {}

  public static boolean isValid(byte[] bytes, int from, int to) {
    int i = endOfText(bytes, from, to);
    while (i < to && bytes[i] == 0) {
      i = endOfText(bytes, i + 1, to);
    }
    return i == to;
  }

  /** The index of the first NUL or malformed sequence, or {@code to} if there is none. */
  static int endOfText(byte[] bytes, int from, int to) {
    int i = from;
    while (i < to) {
      if (bytes.length - i >= Long.BYTES) {
        long word = Words.at(bytes, i);
        long unusual = (word | (word - Words.ONES)) & Words.HIGH_BITS;
        if (unusual == 0) {
          i += Long.BYTES;
          continue;
        }
        i += Words.firstMarked(unusual);
        if (i >= to) {
          break;
        }
      }
      int length = bytes[i] > 0 ? 1 : sequenceLength(bytes, i, to);
      if (length == 0) {
        return i;
      }
      i += length;
    }
    return to;
  }

  static int codePoints(byte[] bytes, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      count += continues(bytes[i]) ? 0 : 1;
    }
    return count;
  }

  /** The length of a well-formed sequence of several bytes (Unicode, table 3-7), or else 0. */
  private static int sequenceLength(byte[] bytes, int at, int to) {
    int lead = bytes[at] & 0xFF;
    int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || to - at < length) {
      return 0;
    }
    int second = bytes[at + 1] & 0xFF;
    int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean wellFormed =
        second >= least
            && second <= most
            && (length < 3 || continues(bytes[at + 2]))
            && (length < 4 || continues(bytes[at + 3]));
    return wellFormed ? length : 0;
  }

  private static boolean continues(byte b) {
    return (b & 0xC0) == 0x80;
  }
}
