package dev.berth.input.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a column that looks like another type is text, kept for the load's notes. */
final class TextReason {
  /** With more values than this that are no numbers, a column is plainly text. */
  private static final int FEW = 10;

  private @Nullable String reason;
  private @Nullable String firstOdd;
  private long numbers;
  private int odd;

  /** The column had another type until this value. */
  void misfit(Cell cell, long line, Fault fault) {
    if (reason == null) {
      reason = cell.shown() + " on line " + line + " " + fault.finding() + ".";
    }
  }

  void twoReadings(Doubt doubt) {
    reason =
        doubt.value()
            + " on line "
            + doubt.line()
            + " leaves it with two readings. "
            + doubt.advice();
  }

  /** Looks out for a column of numbers whose odd value came first. */
  void see(Cell cell, long line) {
    boolean fromCsv = cell.form == Cell.Form.BARE || cell.form == Cell.Form.QUOTED;
    if (reason != null || odd > FEW || !fromCsv || cell.isBlank() || cell.isNullMarker()) {
      return;
    }
    if (firstOdd == null) {
      firstOdd = cell.shown() + " on line " + line + " is unlike the numbers below it.";
      odd++;
    } else if (isNumber(cell)) {
      numbers++;
    } else {
      odd++;
    }
  }

  private static boolean isNumber(Cell cell) {
    NumberText number = new NumberText();
    return number.scan(cell, false) && !number.codeLike;
  }

  void addNote(String column, List<String> notes) {
    String why = reason == null && odd <= FEW && numbers >= odd ? firstOdd : reason;
    if (why != null) {
      notes.add("Column " + column + " is text, because " + why);
    }
  }
}
