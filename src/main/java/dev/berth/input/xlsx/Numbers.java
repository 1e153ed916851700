package dev.berth.input.xlsx;

import java.math.BigDecimal;
import java.math.MathContext;

/** Spells a cell's number as Excel shows it: 0.3, where the file has 0.30000000000000004. */
final class Numbers {
  private static final MathContext SHOWN = new MathContext(15);

  /** Longer than any double is written, and short enough to be parsed at no cost. */
  private static final int LONGEST = 400;

  /** Beyond so many zeros, a number keeps its exponent. */
  private static final int MOST_ZEROS = 40;

  private Numbers() {}

  /** Respells a number in place, and tells whether it is one. */
  static boolean respell(Chars number) {
    char[] chars = number.array();
    int end = number.length();
    int first = chars[0] == '-' ? 1 : 0;
    int point = -1;
    for (int i = first; i < end; i++) {
      if (chars[i] == '.' && point < 0) {
        point = i;
      } else if (chars[i] < '0' || chars[i] > '9') {
        return respellSlowly(number, 0);
      }
    }
    int whole = (point < 0 ? end : point) - first;
    if (whole == 0 || (chars[first] == '0' && whole + first > 1)) {
      return respellSlowly(number, 0);
    }
    if (point >= 0) {
      if (end - first - 1 > SHOWN.getPrecision()) {
        return respellSlowly(number, 0);
      }
      while (chars[end - 1] == '0') {
        end--;
      }
      number.cut(end - 1 == point ? point : end);
    }
    // A whole number keeps all its digits: those of an id past the 15th are no rounding error.
    return true;
  }

  /** The same for a percentage as its cell shows it: 12.5 for 0.125. */
  static boolean respellAsPercent(Chars number) {
    return respellSlowly(number, 2);
  }

  /** Puts a number into the places of a mask such as 00000, if it is whole and has no sign. */
  static boolean pad(Chars number, String mask) {
    String digits = number.toString();
    if (!digits.chars().allMatch(Character::isDigit)) {
      return false;
    }
    char[] padded = mask.toCharArray();
    int left = digits.length();
    for (int i = padded.length - 1; i >= 0 && left > 0; i--) {
      if (padded[i] == '0') {
        padded[i] = digits.charAt(--left);
      }
    }
    number.set(digits.substring(0, left) + new String(padded));
    return true;
  }

  private static boolean respellSlowly(Chars number, int shift) {
    if (number.length() > LONGEST) {
      return false;
    }
    try {
      BigDecimal shown =
          new BigDecimal(number.toString().strip(), SHOWN)
              .scaleByPowerOfTen(shift)
              .stripTrailingZeros();
      boolean plain = Math.abs((long) shown.scale()) <= MOST_ZEROS;
      number.set(plain ? shown.toPlainString() : shown.toString());
      return true;
    } catch (NumberFormatException | ArithmeticException e) {
      return false;
    }
  }
}
