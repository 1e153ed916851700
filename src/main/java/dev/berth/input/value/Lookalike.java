package dev.berth.input.value;

/** Tells what a piece of text looks like, before any column has a type. */
public final class Lookalike {
  private final Cell cell = new Cell();
  private final NumberText number = new NumberText();
  private final FormattedNumber formatted = new FormattedNumber(number);
  private final DecimalMarks marks = new DecimalMarks(null, "");
  private final MomentText moment = new MomentText(new Moment(), ValueRules.DEFAULT_FIRST_YEAR);

  public boolean isNumberOrDate(String text) {
    return isNumber(text) || isDate(text);
  }

  /** Whether it is a number, plain or formatted. Headings such as 50% are too common to count. */
  public boolean isNumber(String text) {
    cell.set(Cell.Notation.BARE, text);
    return number.scan(cell, false)
        || (formatted.split(cell)
            && formatted.hasKnownUnit()
            && !formatted.isPercent()
            && formatted.scan(marks));
  }

  public boolean isDate(String text) {
    cell.set(Cell.Notation.BARE, text);
    return moment.scan(cell, false, false);
  }

  public boolean isMissing(String text) {
    cell.set(Cell.Notation.BARE, text);
    return cell.isBlank() || cell.isNullMarker();
  }
}
