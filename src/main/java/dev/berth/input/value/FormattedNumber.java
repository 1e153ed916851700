package dev.berth.input.value;

import java.util.Set;
import java.util.regex.Pattern;

/**
 * A number as it is printed for people: {@code ($1,250.00)}, {@code 2.418,70-}, {@code 18 402,35
 * €}, {@code 12.5%}. It takes off the sign, the unit and the groups, and leaves the digits to
 * {@link NumberText}. Only text that is no plain number comes here.
 */
final class FormattedNumber {
  private static final int LONGEST = 100;
  private static final String PERCENT = "%";

  /** The signs around the digits, for which # stands. */
  private static final Set<String> NEGATIVE = Set.of("-#", "#-", "(#)");

  private static final Set<String> POSITIVE = Set.of("#", "+#", "#+");

  private static final Pattern SPACED =
      Pattern.compile("[0-9]{1,3}(?:[\\h'’][0-9]{3})+(?:[.,][0-9]+)?");
  private static final Pattern SPACE = Pattern.compile("[\\h'’]");

  /** India's groups, as in 12,34,567.50. */
  private static final Pattern LAKHS =
      Pattern.compile("[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}(?:\\.[0-9]+)?");

  /** Where these are written straight before the digits, a comma marks thousands. */
  private static final String POINT_SYMBOLS = "$£¥₹";

  private final NumberText number;
  private final Cell plain = new Cell();
  private final StringBuilder signs = new StringBuilder();

  /** The currency or percent sign; empty if there is none. */
  private String unit = "";

  private String digits = "";
  private boolean hasSpace;
  private boolean afterPointSymbol;

  FormattedNumber(NumberText number) {
    this.number = number;
  }

  /** A currency's symbol as {@link #unit} would have it. */
  static String asUnit(String symbol) {
    return symbol.replaceAll("[\\p{Zs}\\p{Cf}]", "");
  }

  /** Takes a cell apart, and tells whether it has digits with at most a sign and a unit. */
  boolean split(Cell cell) {
    if (cell.size() > LONGEST) {
      return false;
    }
    String text = cell.text().replace('−', '-').replace('–', '-');
    int from = 0;
    int to = text.length();
    while (from < to && !isDigit(text.charAt(from))) {
      from++;
    }
    while (to > from && !isDigit(text.charAt(to - 1))) {
      to--;
    }
    if (from == to) {
      return false;
    }
    // The point of $.50 is the number's, and that of Fr.50 is not.
    if (text.startsWith(".", from - 1)
        && (from == 1 || !Character.isLetter(text.charAt(from - 2)))) {
      from--;
    }
    digits = text.substring(from, to);
    afterPointSymbol = from > 0 && POINT_SYMBOLS.indexOf(text.charAt(from - 1)) >= 0;
    hasSpace = false;
    signs.setLength(0);
    String before = takeSigns(text.substring(0, from));
    signs.append('#');
    String after = takeSigns(text.substring(to));
    unit = before + after;
    return (before.isEmpty() || after.isEmpty())
        && (isNegative() || POSITIVE.contains(signs.toString()));
  }

  String unit() {
    return unit;
  }

  boolean isPercent() {
    return unit.equals(PERCENT);
  }

  boolean hasCurrency() {
    return !unit.isEmpty() && !isPercent();
  }

  /** Whether there is no unit, or one that is a known currency or a percent sign. */
  boolean hasKnownUnit() {
    return !hasCurrency() || Currencies.isCurrency(unit);
  }

  /** Whether the unit shows that this is an amount, as USD does in USD 12 but not in USD12. */
  boolean isPlainlyAnAmount() {
    return isPercent()
        || (hasCurrency()
            && (number.scale == 2
                || Currencies.isSymbol(unit)
                || (hasSpace && !Currencies.isAlsoAWord(unit))));
  }

  /** Reads the digits of the cell that was split. */
  boolean scan(DecimalMarks marks) {
    boolean comma = marks.takesSecondReading();
    if (scan(digits, comma)) {
      if (afterPointSymbol
          && number.spelling == DecimalMarks.COMMA_OR_GROUP
          && !marks.expectsComma()) {
        number.spelling = DecimalMarks.GROUPED_POINT;
      } else if (number.spelling == DecimalMarks.POINT_OR_GROUP && !isPercent()) {
        number.spelling |= DecimalMarks.AMOUNT_OR_GROUP;
      }
    } else if (SPACED.matcher(digits).matches()
        && scan(SPACE.matcher(digits).replaceAll(""), comma)) {
      number.oddities |= NumberText.SPACED;
    } else if (LAKHS.matcher(digits).matches() && scan(digits.replace(",", ""), false)) {
      number.spelling = DecimalMarks.GROUPED_POINT;
    } else {
      return false;
    }
    number.negative = isNegative();
    number.oddities |= NumberText.FORMATTED | (signs.indexOf("+") >= 0 ? NumberText.PLUS : 0);
    // A bank writes 240,50+, whereas 18+ means 18 or more.
    return !"#+".contentEquals(signs) || number.scale == 2;
  }

  private boolean scan(String text, boolean comma) {
    plain.set(Cell.Notation.BARE, text);
    return number.scan(plain, comma);
  }

  private boolean isNegative() {
    return NEGATIVE.contains(signs.toString());
  }

  /** Moves the signs of the text on one side of the digits to {@link #signs}; returns the rest. */
  private String takeSigns(String side) {
    StringBuilder rest = new StringBuilder();
    for (int i = 0; i < side.length(); i++) {
      char c = side.charAt(i);
      if (c == '-' || c == '+' || c == '(' || c == ')') {
        signs.append(c);
      } else if (c == '\t' || Character.isSpaceChar(c)) {
        hasSpace = true;
      } else if (Character.getType(c) != Character.FORMAT) {
        rest.append(c);
      }
    }
    return rest.toString();
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
