package dev.berth.input.value;

import org.jspecify.annotations.Nullable;

/**
 * What a column's values have shown about a convention that one value alone may leave open: the
 * decimal mark, or the order of day and month. Each kind of spelling is one bit.
 */
abstract class ConventionClues {
  enum Verdict {
    SETTLED,
    /** There are two readings, and a later value may choose between them. */
    OPEN,
    /** Values contradict each other, which no later value can mend. */
    MIXED
  }

  private int seen;
  private Verdict verdict = Verdict.SETTLED;
  private boolean second;
  private boolean reliedOnSecond;
  private boolean conventionChanged;

  /** The verdict on the spellings seen so far. */
  abstract Verdict judge();

  /** The options that settle it, for a message. */
  abstract String options();

  /** What the column showed, where that is worth a note. */
  abstract @Nullable String finding();

  final void add(int spelling) {
    if ((seen & spelling) == 0) {
      seen |= spelling;
      review();
    }
  }

  /** Takes the present reading as the one by which rows are loaded. */
  final void relyOn() {
    reliedOnSecond = favoursSecondReading();
    review();
  }

  /** Whether values since {@link #relyOn} have put the reading in doubt, or reversed it. */
  final boolean conventionChanged() {
    return conventionChanged;
  }

  final boolean takesSecondReading() {
    return second;
  }

  /** Works out the answers, which are asked for with every value and seldom change. */
  final void review() {
    verdict = judge();
    second = favoursSecondReading();
    conventionChanged = verdict != Verdict.SETTLED || second != reliedOnSecond;
  }

  final boolean hasAny(int spellings) {
    return (seen & spellings) != 0;
  }

  final Verdict verdict() {
    return verdict;
  }

  /** Whether values with two readings take the second: a decimal comma, or the month first. */
  abstract boolean favoursSecondReading();
}
