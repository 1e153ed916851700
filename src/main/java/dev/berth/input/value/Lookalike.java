package dev.berth.input.value;

/** Tells what a piece of text looks like, before any column has a type. */
public final class Lookalike {
  private final Cell cell = new Cell();
  private final NumberText number = new NumberText();
  private final FormattedNumber formatted = new FormattedNumber(number);
  private final DecimalMarks marks = new DecimalMarks(null, "");
  private final MomentText moment = new MomentText(new Moment(), ValueRules.DEFAULT_FIRST_YEAR);

  public boolean isNumberOrDate(String text) {
    cell.set(Cell.Form.BARE, text);
    return number.scan(cell, false) || moment.scan(cell, false, false) || isAmount();
  }

  /** Headings such as 50% or $100 are common, so only decimals make a formatted number count. */
  private boolean isAmount() {
    return formatted.split(cell)
        && formatted.hasKnownUnit()
        && !formatted.isPercent()
        && formatted.scan(marks)
        && number.scale > 0;
  }

  public boolean isMissing(String text) {
    cell.set(Cell.Form.BARE, text);
    return cell.isBlank() || cell.isNullMarker();
  }
}
