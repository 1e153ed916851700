package dev.berth.input.value;

import org.jspecify.annotations.Nullable;

/**
 * What a column's values have shown about a convention that one value alone may leave open: the
 * decimal mark, or the order of day and month. Each kind of spelling is one bit.
 */
abstract class Clues {
  enum Verdict {
    SETTLED,
    /** There are two readings, and a later value may choose between them. */
    OPEN,
    /** Values contradict each other, which no later value can mend. */
    MIXED
  }

  private int seen;
  private Verdict verdict = Verdict.SETTLED;

  /** The verdict on the spellings seen so far. */
  abstract Verdict judge();

  /** The options that settle it, for a message. */
  abstract String options();

  /** What the column showed, where that is worth a note. */
  abstract @Nullable String finding();

  /** Records a spelling, and tells whether it is the first of its kind. */
  final boolean add(int spelling) {
    if ((seen & spelling) != 0) {
      return false;
    }
    seen |= spelling;
    verdict = judge();
    return true;
  }

  final boolean hasAny(int spellings) {
    return (seen & spellings) != 0;
  }

  final Verdict verdict() {
    return verdict;
  }

  /** Whether values with two readings take the second: a decimal comma, or the month first. */
  abstract boolean takesSecondReading();
}
