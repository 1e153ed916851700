package dev.berth.table;

/**
 * What a column can hold exactly. Readers check values against it, so no database rounds or cuts.
 *
 * @param sql the database's spelling of the type
 * @param precision the most digits of a decimal, or the most characters of text (code points)
 * @param scale the most digits after the point, of a decimal or of a time's seconds. A decimal with
 *     an {@link #UNLIMITED} scale floats: its precision then bounds the digits in all
 * @param min the least integer, or the earliest date (epoch day) or timestamp (epoch second)
 * @param max the greatest of the same, or the most bytes of text, JSON or binary
 * @param special whether it also holds the values of its kind that SQL's types lack: NaN, the
 *     infinities, the time 24:00, or JSON with a repeated key
 */
public record ColumnType(
    Kind kind,
    String sql,
    int precision,
    int scale,
    long min,
    long max,
    Syntax syntax,
    boolean special) {
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** A type without limits of its own. */
  public static ColumnType of(Kind kind, String sql) {
    return new ColumnType(
        kind,
        sql,
        UNLIMITED,
        UNLIMITED,
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        Syntax.Simple.STANDARD,
        false);
  }

  /** A signed integer of so many bits. */
  public static ColumnType integer(String sql, int bits) {
    long min = -1L << (bits - 1);
    return of(Kind.BIGINT, sql).withRange(min, ~min);
  }

  /** The type's name for users: its kind, or the database's own where Berth has none. */
  public String label() {
    return isStandard() ? kind.toString() : sql;
  }

  /** Whether the kind says all that there is to say about how values are written. */
  public boolean isStandard() {
    return kind != Kind.OTHER && syntax == Syntax.Simple.STANDARD;
  }

  /** A value's standard text, as the database must be given it. */
  public String spell(String text) {
    return syntax instanceof Syntax.Money money ? money.spell(text) : text;
  }

  public ColumnType withSyntax(Syntax syntax) {
    return new ColumnType(kind, sql, precision, scale, min, max, syntax, special);
  }

  public ColumnType withPrecision(int precision) {
    return new ColumnType(kind, sql, precision, scale, min, max, syntax, special);
  }

  public ColumnType withScale(int scale) {
    return new ColumnType(kind, sql, precision, scale, min, max, syntax, special);
  }

  public ColumnType withRange(long min, long max) {
    return new ColumnType(kind, sql, precision, scale, min, max, syntax, special);
  }

  public ColumnType withSpecialValues() {
    return new ColumnType(kind, sql, precision, scale, min, max, syntax, true);
  }

  public ColumnType withMaxBytes(long bytes) {
    return withRange(min, bytes);
  }
}
