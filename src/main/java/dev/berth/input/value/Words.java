package dev.berth.input.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes at a time. A result marks a byte by its high bit; the first byte is the lowest. */
public final class Words {
  static final long ONES = 0x0101010101010101L;
  static final long HIGH_BITS = 0x8080808080808080L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** Marks the first byte that equals an ASCII character. Later marks mean nothing. */
  public static long matches(long word, char c) {
    long differences = word ^ (ONES * c);
    return (differences - ONES) & ~differences & HIGH_BITS;
  }

  public static int firstMarked(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** Marks the bytes that are more than 9. */
  static long beyondNine(long word) {
    return (word | (word + ONES * (0x7F - 9))) & HIGH_BITS;
  }

  /** The number whose eight digits, each from 0 to 9, are the word's bytes. */
  static long decimalValue(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }
}
