package dev.berth.table;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One row of typed values, reused for a whole load so that a row allocates nothing. A column's
 * {@link Kind} says which accessors apply:
 *
 * <ul>
 *   <li>{@code BOOLEAN} (0 or 1), {@code BIGINT}, {@code DATE} (epoch day), {@code TIME}
 *       (nanosecond of the day): {@link #getLong}
 *   <li>{@code REAL}, {@code DOUBLE}: {@link #getDouble}
 *   <li>{@code DECIMAL}: {@link #unscaled} and {@link #scale} where {@link #isCompact}, and {@link
 *       #getDecimal} where {@link #isFiniteDecimal}, else {@link #getDouble}
 *   <li>{@code TIMESTAMP}, {@code TIMESTAMPTZ} (in UTC): {@link #epochSecond} and {@link #nano}
 *   <li>{@code UUID}: {@link #high} and {@link #low}
 *   <li>{@code TEXT}, {@code JSON}, {@code OTHER} (valid UTF-8), {@code BINARY}: {@link #array},
 *       {@link #offset} and {@link #length}
 * </ul>
 */
public final class Row {
  /** The largest scale of a compact decimal. */
  public static final int COMPACT_SCALE = 18;

  /** The epoch day or second of a date or timestamp after all others; negated, before them. */
  public static final long INFINITY = Long.MAX_VALUE;

  /** The nanosecond of the time 24:00. */
  public static final long END_OF_DAY = 86_400_000_000_000L;

  private static final int NOT_COMPACT = -1;
  private static final int NOT_FINITE = -2;

  private final boolean[] nulls;
  private final long[] first;
  private final long[] second;
  private final byte[][] arrays;
  private final BigDecimal[] decimals;
  private long line;

  public Row(int width) {
    nulls = new boolean[width];
    first = new long[width];
    second = new long[width];
    arrays = new byte[width][];
    decimals = new BigDecimal[width];
  }

  public int width() {
    return nulls.length;
  }

  /** The line of the file on which the row starts. */
  public long line() {
    return line;
  }

  public void setLine(long line) {
    this.line = line;
  }

  public boolean isNull(int column) {
    return nulls[column];
  }

  public void setNull(int column) {
    nulls[column] = true;
  }

  public long getLong(int column) {
    return first[column];
  }

  public void setLong(int column, long value) {
    nulls[column] = false;
    first[column] = value;
  }

  public double getDouble(int column) {
    return Double.longBitsToDouble(first[column]);
  }

  public void setDouble(int column, double value) {
    setLong(column, Double.doubleToRawLongBits(value));
  }

  public boolean isCompact(int column) {
    return second[column] >= 0;
  }

  public boolean isFiniteDecimal(int column) {
    return second[column] != NOT_FINITE;
  }

  /** Sets a decimal to NaN or an infinity. */
  public void setNonFiniteDecimal(int column, double value) {
    setPair(column, Double.doubleToRawLongBits(value), NOT_FINITE);
  }

  /** Whether a date or timestamp is {@link #INFINITY}, with either sign. */
  public boolean isInfinite(int column) {
    return Math.abs(first[column]) == INFINITY;
  }

  public long unscaled(int column) {
    return first[column];
  }

  public int scale(int column) {
    return (int) second[column];
  }

  /** The decimal, whose scale is never negative. */
  public BigDecimal getDecimal(int column) {
    return isCompact(column) ? BigDecimal.valueOf(first[column], scale(column)) : decimals[column];
  }

  /** Sets a decimal of at most 18 digits, with a scale from 0 to {@link #COMPACT_SCALE}. */
  public void setDecimal(int column, long unscaled, int scale) {
    setPair(column, unscaled, scale);
  }

  public void setDecimal(int column, BigDecimal value) {
    setPair(column, 0, NOT_COMPACT);
    decimals[column] = value.scale() < 0 ? value.setScale(0) : value;
  }

  public long epochSecond(int column) {
    return first[column];
  }

  public int nano(int column) {
    return (int) second[column];
  }

  public void setTimestamp(int column, long epochSecond, int nano) {
    setPair(column, epochSecond, nano);
  }

  public long high(int column) {
    return first[column];
  }

  public long low(int column) {
    return second[column];
  }

  public void setUuid(int column, long high, long low) {
    setPair(column, high, low);
  }

  public byte[] array(int column) {
    return arrays[column];
  }

  public int offset(int column) {
    return (int) first[column];
  }

  public int length(int column) {
    return (int) second[column];
  }

  /** Refers to a slice, which must stay as it is until the sink has taken the row. */
  public void setBytes(int column, byte[] array, int offset, int length) {
    setPair(column, offset, length);
    arrays[column] = array;
  }

  /** The value as the text that both people and databases read; null for a null. */
  public @Nullable String text(int column, Kind kind) {
    return isNull(column) ? null : ValueText.of(this, column, kind);
  }

  /** Takes the line and the values of a row that is no wider than this one. */
  public void copyFrom(Row other) {
    int width = other.width();
    line = other.line;
    System.arraycopy(other.nulls, 0, nulls, 0, width);
    System.arraycopy(other.first, 0, first, 0, width);
    System.arraycopy(other.second, 0, second, 0, width);
    System.arraycopy(other.arrays, 0, arrays, 0, width);
    System.arraycopy(other.decimals, 0, decimals, 0, width);
  }

  private void setPair(int column, long a, long b) {
    setLong(column, a);
    second[column] = b;
  }
}
