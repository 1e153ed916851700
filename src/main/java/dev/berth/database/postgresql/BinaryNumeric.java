package dev.berth.database.postgresql;

import java.math.BigDecimal;
import org.postgresql.util.ByteConverter;

/**
 * The binary form of {@code numeric}: a count of digits in base 10,000, the weight of the first, a
 * sign, the decimal scale, then the digits. The database strips zeros at either end.
 */
final class BinaryNumeric {
  private static final int BASE = 10_000;
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int INFINITY = 0xD000;
  private static final int MINUS_INFINITY = 0xF000;
  private static final long[] TEN_TO = new long[19];

  static {
    TEN_TO[0] = 1;
    for (int i = 1; i < TEN_TO.length; i++) {
      TEN_TO[i] = TEN_TO[i - 1] * 10;
    }
  }

  private BinaryNumeric() {}

  /** Writes a decimal of at most 18 digits, in at most 24 bytes. */
  static void write(long unscaled, int scale, CopyBuffer out) {
    int fractionDigits = (scale + 3) >> 2;
    int inLast = scale & 3;
    long rest = Math.abs(unscaled);
    // Digits are aligned on the point, so the last is padded with zeros on its right.
    long last;
    switch (inLast) {
      case 1 -> {
        last = rest % 10 * 1000;
        rest /= 10;
      }
      case 2 -> {
        last = rest % 100 * 100;
        rest /= 100;
      }
      case 3 -> {
        last = rest % 1000 * 10;
        rest /= 1000;
      }
      default -> {
        last = rest % BASE;
        rest /= BASE;
      }
    }
    int count = 1;
    while (count <= 5 && rest >= TEN_TO[4 * (count - 1)]) {
      count++;
    }
    out.putInt(Long.BYTES + count * Short.BYTES);
    out.putShort(count);
    out.putShort(count - fractionDigits - 1);
    out.putShort(unscaled < 0 ? NEGATIVE : 0);
    out.putShort(scale);
    putDigits(rest, count - 1, out);
    out.putShort((int) last);
  }

  static void write(BigDecimal value, CopyBuffer out) {
    byte[] bytes = ByteConverter.numeric(value);
    out.room(Integer.BYTES + bytes.length);
    out.putInt(bytes.length);
    out.put(bytes, 0, bytes.length);
  }

  /** NaN and the infinities are signs without digits. */
  static void writeNonFinite(double value, CopyBuffer out) {
    out.putInt(Long.BYTES);
    out.putInt(0);
    out.putShort(Double.isNaN(value) ? NAN : value > 0 ? INFINITY : MINUS_INFINITY);
    out.putShort(0);
  }

  private static void putDigits(long value, int count, CopyBuffer out) {
    if (count > 1) {
      putDigits(value / BASE, count - 1, out);
    }
    if (count > 0) {
      out.putShort((int) (value % BASE));
    }
  }
}
