package dev.berth.table;

import java.time.temporal.ChronoUnit;
import java.util.List;

/** How the database writes a type's values, where the type's {@link Kind} does not say. */
public sealed interface Syntax {

  /** The notations that have no parameters. */
  enum Simple implements Syntax {
    /** As the kind has it. */
    STANDARD,
    /** Text of a type whose binary form Berth does not know. */
    STRING,
    /** Text for the database to read, of which the empty one is a value too. */
    MAY_BE_EMPTY,
    /** Money, in a database that can neither read nor write its currency. */
    UNUSABLE_MONEY,
    TIME_WITH_OFFSET
  }

  /** A decimal in the notation of the database's currency. */
  record Money(char decimalMark, String symbol) implements Syntax {
    /** Respells a plain decimal. Parentheses are the one minus sign that every locale reads. */
    public String spell(String plain) {
      String local = plain.replace('.', decimalMark);
      return local.startsWith("-") ? "(" + local.substring(1) + ")" : local;
    }
  }

  /** A length of time, of which the type keeps nothing below a unit. Seconds have a scale. */
  record Interval(ChronoUnit finest) implements Syntax {}

  /** As in <code>{1,2}</code>. */
  record Array(ColumnType element, char delimiter) implements Syntax {}

  /** As in {@code [1,2)}, or with {@code multiple} <code>{[1,2),[5,6)}</code>. */
  record Range(ColumnType bound, boolean multiple) implements Syntax {}

  /** As in {@code (1,a)}. */
  record Composite(List<ColumnType> fields) implements Syntax {}

  /** The types of the values that one of this syntax is made of. */
  default List<ColumnType> parts() {
    if (this instanceof Array array) {
      return List.of(array.element());
    }
    if (this instanceof Range range) {
      return List.of(range.bound());
    }
    return this instanceof Composite composite ? composite.fields() : List.of();
  }
}
