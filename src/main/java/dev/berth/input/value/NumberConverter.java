package dev.berth.input.value;

import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What the numeric types share: reading the digits under the column's decimal mark. */
abstract class NumberConverter extends Converter {
  /** A plus before so many digits is more likely a phone number's than an amount's. */
  private static final int PHONE_DIGITS = 7;

  /** The digits of a parcel's tracking number. Longer numbers are those of science. */
  private static final int LONGEST_ID = 22;

  /** The digits of a month, a day or an hour, which files pad though they are numbers. */
  private static final int CLOCK_DIGITS = 2;

  final NumberText number = new NumberText();
  final FormattedNumber formatted = new FormattedNumber(number);

  NumberConverter(ColumnType type, boolean strict, ColumnState state) {
    super(type, strict, state);
  }

  /** A duration's text is no number, so an integer goes by its digits. */
  @Override
  @Nullable Fault adopt(Cell cell, Row row, int column) {
    if (cell.kind != Kind.BIGINT) {
      return super.adopt(cell, row, column);
    }
    Cell digits = new Cell();
    digits.set(Cell.Notation.LITERAL, Long.toString(cell.typed().getLong(0)));
    return parse(digits, row, column);
  }

  /** Reads a cell into {@link #number}. */
  final @Nullable Fault scan(Cell cell) {
    DecimalMarks marks = state.marks;
    boolean literal = cell.notation == Cell.Notation.LITERAL;
    if (!number.scan(cell, !literal && marks.takesSecondReading())) {
      return scanFormatted(cell);
    }
    if (literal) {
      return acceptLiteral();
    }
    return number.oddities == 0 && !strict ? acceptMarks(marks) : accept(cell, marks);
  }

  /** Reads a cell that is no plain number. */
  @Nullable Fault scanFormatted(Cell cell) {
    return cell.isText() && formatted.split(cell) && formatted.hasKnownUnit()
        ? acceptFormatted(cell, state.marks)
        : Fault.NOT_NUMBER;
  }

  /** Goes on with a cell that {@link #formatted} has split. */
  final @Nullable Fault acceptFormatted(Cell cell, DecimalMarks marks) {
    if (!formatted.scan(marks)) {
      return Fault.NOT_NUMBER;
    }
    Boolean asFraction = state.rules.percentAsFraction();
    if (formatted.isPercent() && Boolean.TRUE.equals(asFraction)) {
      number.scale += 2;
      number.whole = false;
    }
    Fault fault = accept(cell, marks);
    if (fault != null) {
      return fault;
    }
    if (formatted.isPercent() && asFraction == null) {
      return Fault.PERCENT;
    }
    if (!state.keepsTo(formatted.unit())) {
      return Fault.OTHER_CURRENCY;
    }
    state.count(formatted.hasCurrency() ? Remark.CURRENCY : Remark.FORMATTED, cell);
    return null;
  }

  /** A number of JSON or of a typed format is what it seems, however it is spelled. */
  private @Nullable Fault acceptLiteral() {
    if ((number.spelling & ~DecimalMarks.STANDARD) != 0) {
      return Fault.NOT_NUMBER;
    }
    if (!strict) {
      return null;
    }
    int length = !state.evidence.shows(Evidence.LONG) && number.exceedsDouble() ? Evidence.LONG : 0;
    return state.evidence.weigh(Evidence.ofNumber(number.negative, number.scale) | length, 0);
  }

  /** Checks that a number is meant as one, and has lost no digits. */
  private @Nullable Fault accept(Cell cell, DecimalMarks marks) {
    if (strict && cell.isDeclaredText()) {
      return cell.notation == Cell.Notation.TEXT ? Fault.STORED_AS_TEXT : Fault.UNFORESEEN;
    }
    if (strict ? isCode() : state.inferred && isCodeInInferredColumn()) {
      return Fault.CODE;
    }
    Fault fault = acceptMarks(marks);
    if (fault != null) {
      return fault;
    }
    if (number.hasAny(NumberText.CUT) && (type.kind() == Kind.BIGINT || type.scale() <= 0)) {
      if (!state.rules.round()) {
        return Fault.CUT;
      }
      state.count(Remark.CUT, cell);
    }
    return strict ? weigh(cell) : null;
  }

  private @Nullable Fault acceptMarks(DecimalMarks marks) {
    if (number.spelling != 0) {
      if (marks.excludes(number.spelling)) {
        return marks.takesSecondReading() ? Fault.NEEDS_POINT : Fault.NEEDS_COMMA;
      }
      marks.add(number.spelling);
    }
    return null;
  }

  /** Whether no other value could make this one a number in a new column. */
  private boolean isCode() {
    return number.hasAny(NumberText.PADDED | NumberText.BARE_EXPONENT)
        || (number.hasAny(NumberText.PLUS) && isLongAndBare(PHONE_DIGITS));
  }

  /** A leading plus marks a number only beside decimals, which an integer column never had. */
  private boolean isCodeInInferredColumn() {
    if (number.whole && number.wholeDigits() <= CLOCK_DIGITS) {
      return false;
    }
    return isCode()
        || (type.kind() == Kind.BIGINT
            && number.hasAny(NumberText.PLUS | NumberText.SPACED)
            && isLongAndBare(CLOCK_DIGITS + 1));
  }

  private boolean isLongAndBare(int digits) {
    return number.whole && number.wholeDigits() >= digits && !hasUnit();
  }

  private boolean hasUnit() {
    return number.hasAny(NumberText.FORMATTED) && !formatted.unit().isEmpty();
  }

  /** Tells a new column what the number shows, and what other values must show to confirm it. */
  private @Nullable Fault weigh(Cell cell) {
    int shows = Evidence.ofNumber(number.negative, number.scale);
    int needs = 0;
    if (hasUnit()) {
      shows |= formatted.isPlainlyAnAmount() ? Evidence.UNIT | Evidence.AMOUNT : 0;
      needs = Evidence.UNIT;
    } else if (number.hasAny(NumberText.PLUS)) {
      needs = Evidence.AMOUNT | Evidence.NEGATIVE;
      if (!number.hasAny(NumberText.FORMATTED)) {
        state.count(Remark.FORMATTED, cell);
      }
    } else if (number.hasAny(NumberText.FORMATTED)) {
      needs = Evidence.AMOUNT;
    } else if (number.hasAny(NumberText.CUT) && number.wholeDigits() <= LONGEST_ID) {
      needs = state.rules.round() ? 0 : Evidence.DECIMALS;
    }
    return state.evidence.weigh(shows, needs);
  }

  /** The value with so many digits after the point; null if that takes rounding, unasked for. */
  final @Nullable BigDecimal rescale(BigDecimal value, int scale) {
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    if (rounded.compareTo(value) != 0) {
      if (!state.rules.round()) {
        return null;
      }
      state.count(Remark.ROUNDED);
    }
    return rounded;
  }

  @Override
  final ConventionClues clues() {
    return state.marks;
  }
}
