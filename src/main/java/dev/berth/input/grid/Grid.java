package dev.berth.input.grid;

/** A file as rows of cells, before it is known which of them are its table. */
public interface Grid {

  /** Starts at the first row. Only one pass is open at a time. */
  RowReader open();

  /**
   * Whether a row may end at its last value and empty rows may be left out, as in a sheet. A short
   * row is then no fault, and a gap in the line numbers stands for blank rows.
   */
  default boolean isSparse() {
    return false;
  }

  /** Whether a database wrote the file, so that it has no title or total, and seldom a header. */
  default boolean isDump() {
    return false;
  }

  /** The sentence that says how to mend a row of another width than the table. */
  default String widthRemedy() {
    return "Give every column a heading.";
  }
}
