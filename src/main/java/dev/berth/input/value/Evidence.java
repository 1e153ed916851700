package dev.berth.input.value;

import org.jspecify.annotations.Nullable;

/**
 * What a new column's values show about its type. Some fit a type without suggesting it: {@code F}
 * may be a sex, and {@code 612 345 678} a phone number. Another value of the column must confirm
 * the type.
 */
final class Evidence {
  static final int TRUE = 1;
  static final int FALSE = 1 << 1;
  static final int NEGATIVE = 1 << 2;
  static final int DECIMALS = 1 << 3;

  /** A currency that is no other word, or a percent sign. */
  static final int UNIT = 1 << 4;

  /** Decimals or a unit. */
  static final int AMOUNT = 1 << 5;

  /** A number with more digits than a double keeps. */
  static final int LONG = 1 << 6;

  private int shown;
  private int needed;
  private boolean closed;

  /** What a plain number shows. */
  static int ofNumber(boolean negative, int scale) {
    return (negative ? NEGATIVE : 0) | (scale > 0 ? DECIMALS | AMOUNT : 0);
  }

  /** Records a value's evidence. Once the type is chosen, the evidence it needs must be there. */
  @Nullable Fault weigh(int shows, int needs) {
    shown |= shows;
    if (closed && (needs & ~shown) != 0) {
      return Fault.UNFORESEEN;
    }
    needed |= needs;
    return null;
  }

  boolean shows(int sign) {
    return (shown & sign) != 0;
  }

  void close() {
    closed = true;
  }

  /** Why the values so far do not suggest the type that holds them; null if they do. */
  @Nullable Fault lack() {
    int lacking = needed & ~shown;
    if (lacking == 0) {
      return null;
    }
    if ((lacking & (TRUE | FALSE)) != 0) {
      return Fault.LONE_LETTER;
    }
    return (lacking & DECIMALS) != 0 ? Fault.CUT : Fault.NO_AMOUNT;
  }
}
