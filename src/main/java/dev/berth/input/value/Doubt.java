package dev.berth.input.value;

/**
 * The value at which a column came to have two readings.
 *
 * @param value the value as a message shows it
 * @param advice sentences that say how to choose a reading
 */
public record Doubt(long line, String value, String advice) {

  static Doubt between(String options, Cell cell, long line) {
    return new Doubt(line, cell.shown(), "Set " + options + " to choose one.");
  }

  /** The option alone would refuse the values that have the other reading. */
  static Doubt contradiction(String options, Cell cell, long line) {
    return new Doubt(
        line,
        cell.shown(),
        "Its values contradict each other. Set "
            + options
            + " to choose one, with max_rejects for the rows that then do not fit.");
  }

  Doubt amongSemicolons() {
    return new Doubt(
        line, value, "In a file with semicolons, the point may mark thousands. " + advice);
  }

  /** Leaves decimal=point unsaid, since it would refuse the other column's values. */
  Doubt besideCommaIn(String column) {
    return new Doubt(
        line,
        value,
        "The column "
            + column
            + " has a decimal comma, so the point may mark thousands. Set decimal=comma if it does.");
  }
}
