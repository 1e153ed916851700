package dev.berth.input.value;

/** Tells what a piece of text looks like, before any column has a type. */
public final class Lookalike {
  private final Cell cell = new Cell();
  private final NumberText number = new NumberText();
  private final MomentText moment = new MomentText(new Moment());

  public boolean isNumberOrDate(String text) {
    cell.set(Cell.Form.BARE, text);
    return number.scan(cell, false) || moment.scan(cell, false, false);
  }

  public boolean isMissing(String text) {
    cell.set(Cell.Form.BARE, text);
    return cell.isBlank() || cell.isNullMarker();
  }
}
