package dev.berth.input.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The characters of one value, in a buffer that is used again for the next. */
final class Chars {
  /** UTF-8 takes at most so many bytes for a char. */
  static final int MOST_BYTES = 3;

  /** How Excel writes what XML cannot hold. Half a surrogate pair is no character, and stays. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "_x([Dd][89ABab]\\p{XDigit}{2})__x([Dd][C-Fc-f]\\p{XDigit}{2})_"
              + "|_x(?![Dd][89A-Fa-f])(\\p{XDigit}{4})_");

  private char[] array = new char[64];
  private int length;

  char[] array() {
    return array;
  }

  int length() {
    return length;
  }

  void cut(int shorter) {
    length = shorter;
  }

  void append(char[] more, int start, int count) {
    makeRoom(length + count);
    System.arraycopy(more, start, array, length, count);
    length += count;
  }

  void set(String text) {
    length = text.length();
    makeRoom(length);
    text.getChars(0, length, array, 0);
  }

  /** The number that the characters spell, if they are one to nine digits, or else -1. */
  int toIndex() {
    int index = toIndex(array, 0, length);
    if (index >= 0) {
      return index;
    }
    set(toString().strip());
    return toIndex(array, 0, length);
  }

  static int toIndex(char[] chars, int start, int end) {
    int index = 0;
    for (int i = start; i < end; i++) {
      if (chars[i] < '0' || chars[i] > '9') {
        return -1;
      }
      index = index * 10 + chars[i] - '0';
    }
    return end > start && end - start <= 9 ? index : -1;
  }

  /** Replaces each {@code _xHHHH_} with its character. */
  void unescape() {
    for (int i = 1; i < length; i++) {
      if (array[i] == 'x' && array[i - 1] == '_') {
        set(unescaped(toString()));
        return;
      }
    }
  }

  static String unescaped(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(3) != null
                        ? character(found.group(3))
                        : character(found.group(1)) + character(found.group(2))));
  }

  /** Writes UTF-8 where there is room for {@link #MOST_BYTES} a char, and returns its end. */
  int encode(byte[] into, int start) {
    for (int i = 0; i < length; i++) {
      if (array[i] >= 0x80) {
        byte[] rest = new String(array, i, length - i).getBytes(UTF_8);
        System.arraycopy(rest, 0, into, start + i, rest.length);
        return start + i + rest.length;
      }
      into[start + i] = (byte) array[i];
    }
    return start + length;
  }

  @Override
  public String toString() {
    return new String(array, 0, length);
  }

  private static String character(String hex) {
    return String.valueOf((char) Integer.parseInt(hex, 16));
  }

  private void makeRoom(int chars) {
    if (chars > array.length) {
      array = Arrays.copyOf(array, Math.max(chars, 2 * array.length));
    }
  }
}
