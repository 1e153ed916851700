package dev.berth.input.value;

import java.math.BigDecimal;

/** Reads the digits of one number after another, allocating nothing for those of 18 or fewer. */
final class NumberText {
  /** More digits than this, written or implied by an exponent, would only cost time. */
  private static final int MAX_DIGITS = 4000;

  /** {@code 007} */
  static final int PADDED = 1;

  /** {@code +7} */
  static final int PLUS = 1 << 1;

  /** {@code 204817e1}: an exponent with neither a decimal mark nor a sign. */
  static final int BARE_EXPONENT = 1 << 2;

  /** {@code 4.01235E+12}: a whole number whose last digits a program has probably dropped. */
  static final int CUT = 1 << 3;

  /** {@code 18 402}, with spaces or apostrophes. */
  static final int SPACED = 1 << 4;

  /** Anything that took {@link FormattedNumber} to read. */
  static final int FORMATTED = 1 << 5;

  /** The length from which a spreadsheet shortens a number, and the digits that %g keeps. */
  private static final int SPREADSHEET_DIGITS = 12;

  private static final int PRINTF_DIGITS = 6;

  private static final int DOUBLE_DIGITS = 17;
  private static final int DOUBLE_EXPONENT = 308;

  static final int COMPACT_DIGITS = 18;
  private static final int EXPONENT_CAP = 100_000_000;
  private static final int NO_MARK = -1;
  private static final int MALFORMED = -1;

  boolean negative;

  /** The digits as one number, which is right only where {@link #isCompact}. */
  long magnitude;

  /** Digits after the decimal mark, less the exponent. */
  int scale;

  /** Whether there is neither a decimal mark nor an exponent. */
  boolean whole;

  /** The sum of {@link #PADDED} and the like; 0 for most numbers. */
  int oddities;

  /** One of the spellings of {@link DecimalMarks}; 0 without a point or comma. */
  int spelling;

  private byte[] bytes = new byte[0];
  private int digitsStart;
  private int digitsEnd;
  private int digits;

  /** Reads a cell; {@code decimalComma} decides a number such as 1,234 that has two readings. */
  boolean scan(Cell cell, boolean decimalComma) {
    return scanShort(cell, decimalComma) || scanAny(cell, decimalComma);
  }

  /**
   * Reads up to eight digits with at most a point among them, as most numbers are, all at once. A
   * loop over them would end in a mispredicted branch, which costs more than the rest.
   */
  private boolean scanShort(Cell cell, boolean decimalComma) {
    byte[] text = cell.bytes;
    int to = cell.end;
    if (cell.start >= text.length - Long.BYTES) {
      return false;
    }
    negative = text[cell.start] == '-';
    int from = negative ? cell.start + 1 : cell.start;
    int length = to - from;
    if (length < 1 || length > Long.BYTES) {
      return false;
    }
    long written = Words.at(text, from) ^ (Words.ONES * '0');
    // The shift drops what follows the number, and leaves leading zeros in its place.
    long word = written << (Long.SIZE - Byte.SIZE * length);
    long others = Words.beyondNine(word);
    whole = others == 0;
    scale = 0;
    spelling = 0;
    if (!whole) {
      scale = Long.BYTES - 1 - Words.firstMarked(others);
      if (Long.bitCount(others) > 1 || text[to - 1 - scale] != '.' || length == 1 || decimalComma) {
        return false;
      }
      long before = (others >>> 7) - 1;
      word = (word & before) << Byte.SIZE | (word & (~before << Byte.SIZE));
      boolean mayGroup = scale == 3 && length > 4 && length < 8 && text[from] != '0';
      spelling = mayGroup ? DecimalMarks.POINT_OR_GROUP : DecimalMarks.POINT;
    }
    digits = whole ? length : length - 1;
    magnitude = Words.decimalValue(word);
    oddities = text[from] == '0' && length > 1 && text[from + 1] != '.' ? PADDED : 0;
    return true;
  }

  private boolean scanAny(Cell cell, boolean decimalComma) {
    byte[] text = cell.bytes;
    int i = cell.firstVisible();
    int to = cell.visibleEnd(i);
    if (i == to) {
      return false;
    }
    negative = text[i] == '-';
    boolean plus = text[i] == '+';
    int from = negative || plus ? ++i : i;
    long value = 0;
    int marks = 0;
    int lastMark = NO_MARK;
    for (; i < to; i++) {
      int b = text[i];
      if (b >= '0' && b <= '9') {
        value = value * 10 + (b - '0');
      } else if (b == '.' || b == ',') {
        marks++;
        lastMark = i;
      } else {
        break;
      }
    }
    bytes = text;
    digitsStart = from;
    digitsEnd = i;
    digits = i - from - marks;
    magnitude = value;
    if (digits == 0) {
      return false;
    }
    boolean padded = text[from] == '0' && from + 1 < i && isDigit(text[from + 1]);
    oddities = (plus ? PLUS : 0) | (padded ? PADDED : 0);
    spelling = marks == 0 ? 0 : marks == 1 ? oneMark(lastMark, i < to) : severalMarks(lastMark);
    boolean fraction = marks > 0 && isDecimalMark(text[lastMark], decimalComma);
    scale = fraction ? i - lastMark - 1 : 0;
    whole = !fraction && i == to;
    return spelling != MALFORMED && (i == to || scanExponent(i, to));
  }

  boolean hasAny(int oddity) {
    return (oddities & oddity) != 0;
  }

  /** Whether the number has more digits than a double keeps, or is at the edge of its range. */
  boolean exceedsDouble() {
    if (whole) {
      return !isCompact() || magnitude > 1L << 53;
    }
    return Math.abs(wholeDigits()) > DOUBLE_EXPONENT
        || isEnormous()
        || (digits > DOUBLE_DIGITS
            && toBigDecimal().stripTrailingZeros().precision() > DOUBLE_DIGITS);
  }

  /** How many digits the number has before its point, leading zeros included. */
  int wholeDigits() {
    return digits - scale;
  }

  boolean isCompact() {
    return digits <= COMPACT_DIGITS;
  }

  long unscaled() {
    return negative ? -magnitude : magnitude;
  }

  boolean isEnormous() {
    return digits > MAX_DIGITS || Math.abs(scale) > MAX_DIGITS;
  }

  BigDecimal toBigDecimal() {
    return isCompact() ? BigDecimal.valueOf(unscaled(), scale) : new BigDecimal(standardText());
  }

  /** The number as the JDK's parsers read it. */
  String standardText() {
    if (isCompact()) {
      return (negative ? "-" : "") + magnitude + "e" + -scale;
    }
    StringBuilder text = new StringBuilder(digits + 8).append(negative ? "-" : "");
    for (int i = digitsStart; i < digitsEnd; i++) {
      if (isDigit(bytes[i])) {
        text.append((char) bytes[i]);
      }
    }
    return text.append('e').append(-scale).toString();
  }

  private int oneMark(int mark, boolean exponent) {
    boolean mayGroup = !exponent && digitsEnd - mark == 4 && isFirstGroup(mark);
    if (bytes[mark] == '.') {
      return mayGroup ? DecimalMarks.POINT_OR_GROUP : DecimalMarks.POINT;
    }
    if (mark == digitsStart || mark == digitsEnd - 1) {
      return MALFORMED;
    }
    return mayGroup ? DecimalMarks.COMMA_OR_GROUP : DecimalMarks.COMMA;
  }

  private int severalMarks(int lastMark) {
    int first = digitsStart;
    while (isDigit(bytes[first])) {
      first++;
    }
    byte group = bytes[first];
    int wholeEnd = bytes[lastMark] == group ? digitsEnd : lastMark;
    if (!isFirstGroup(first) || (wholeEnd - first) % 4 != 0) {
      return MALFORMED;
    }
    for (int i = first; i < wholeEnd; i++) {
      if ((i - first) % 4 == 0 ? bytes[i] != group : !isDigit(bytes[i])) {
        return MALFORMED;
      }
    }
    if (group == ',') {
      return DecimalMarks.GROUPED_POINT;
    }
    return wholeEnd == digitsEnd ? DecimalMarks.POINT_GROUPS : DecimalMarks.GROUPED_COMMA;
  }

  private boolean isFirstGroup(int mark) {
    return mark > digitsStart && mark - digitsStart <= 3 && bytes[digitsStart] != '0';
  }

  private boolean isDecimalMark(byte lastMark, boolean decimalComma) {
    return switch (spelling) {
      case DecimalMarks.POINT_OR_GROUP -> !decimalComma;
      case DecimalMarks.COMMA_OR_GROUP -> decimalComma;
      case DecimalMarks.GROUPED_POINT -> lastMark == '.';
      case DecimalMarks.POINT_GROUPS -> false;
      default -> true;
    };
  }

  private boolean scanExponent(int at, int to) {
    if ((bytes[at] | 0x20) != 'e' || at + 1 == to) {
      return false;
    }
    boolean down = bytes[at + 1] == '-';
    int from = down || bytes[at + 1] == '+' ? at + 2 : at + 1;
    int exponent = 0;
    for (int i = from; i < to; i++) {
      if (!isDigit(bytes[i])) {
        return false;
      }
      exponent = Math.min(EXPONENT_CAP, exponent * 10 + (bytes[i] - '0'));
    }
    scale += down ? exponent : -exponent;
    if (from == at + 1 && spelling == 0 && !negative) {
      oddities |= BARE_EXPONENT;
    } else if (bytes[at + 1] == '+' && scale < 0 && looksCut(bytes[at] == 'E')) {
      oddities |= CUT;
    }
    return from < to;
  }

  /** R and Python also write round numbers so, as 1e+05 or 1.5e+12, and those are exact. */
  private boolean looksCut(boolean capital) {
    return digits >= PRINTF_DIGITS
        || (wholeDigits() >= SPREADSHEET_DIGITS && (capital || digits > 2));
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
