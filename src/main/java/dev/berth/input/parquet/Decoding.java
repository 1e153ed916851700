package dev.berth.input.parquet;

import dev.berth.input.value.Cell;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one Parquet type become cells.
 *
 * @param kind what the type corresponds to; null for a column that can only hold nulls
 */
record Decoding(@Nullable Kind kind, Decoder decoder) {
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long SECONDS_PER_DAY = 86_400;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final long COMPACT_BOUND = 1_000_000_000_000_000_000L;
  private static final int MAX_DECIMAL_DIGITS = 1000;

  /** Moves the current value into a cell. */
  interface Decoder {
    void decode(Values value, Cell cell) throws Damage;
  }

  /** {@code duration} is the unit in which the column counts, if it holds durations. */
  static Decoding of(PrimitiveType type, @Nullable ChronoUnit duration) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (duration != null
        && type.getPrimitiveTypeName() == PrimitiveTypeName.INT64
        && (logical == null || logical instanceof IntLogicalTypeAnnotation)) {
      return new Decoding(Kind.BIGINT, (value, cell) -> cell.setDuration(value.bits, duration));
    } else if (logical instanceof IntervalLogicalTypeAnnotation) {
      return new Decoding(Kind.TEXT, Decoding::interval);
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(type, decimal.getScale());
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return whole(Kind.DATE);
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return time(perSecond(time.getUnit()));
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp(timestamp.isAdjustedToUTC(), perSecond(timestamp.getUnit()));
    } else if (logical instanceof IntLogicalTypeAnnotation number && !number.isSigned()) {
      return unsigned(type);
    } else if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation) {
      return slice(Kind.TEXT, Cell.Notation.QUOTED);
    } else if (logical instanceof JsonLogicalTypeAnnotation) {
      return slice(Kind.JSON, Cell.Notation.NESTED);
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Decoding(Kind.UUID, Decoding::uuid);
    } else if (logical instanceof Float16LogicalTypeAnnotation) {
      return new Decoding(
          Kind.REAL,
          (value, cell) ->
              cell.setTyped(Kind.REAL).setDouble(0, halfFloat(littleEndian(value).getShort())));
    }
    Decoding physical = physical(type);
    return logical instanceof UnknownLogicalTypeAnnotation
        ? new Decoding(null, physical.decoder())
        : physical;
  }

  private static Decoding physical(PrimitiveType type) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> whole(Kind.BOOLEAN);
      case INT32, INT64 -> whole(Kind.BIGINT);
      case FLOAT ->
          new Decoding(
              Kind.REAL,
              (value, cell) ->
                  cell.setTyped(Kind.REAL).setDouble(0, Float.intBitsToFloat((int) value.bits)));
      case DOUBLE ->
          new Decoding(
              Kind.DOUBLE,
              (value, cell) ->
                  cell.setTyped(Kind.DOUBLE).setDouble(0, Double.longBitsToDouble(value.bits)));
      case INT96 -> new Decoding(Kind.TIMESTAMPTZ, Decoding::legacyTimestamp);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> slice(Kind.BINARY, Cell.Notation.BINARY);
    };
  }

  private static Decoding whole(Kind kind) {
    return new Decoding(kind, (value, cell) -> cell.setTyped(kind).setLong(0, value.bits));
  }

  private static Decoding slice(Kind kind, Cell.Notation notation) {
    return new Decoding(
        kind, (value, cell) -> cell.set(notation, value.bytes, value.start, value.end));
  }

  private static Decoding unsigned(PrimitiveType type) {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT32) {
      return new Decoding(
          Kind.BIGINT,
          (value, cell) ->
              cell.setTyped(Kind.BIGINT).setLong(0, Integer.toUnsignedLong((int) value.bits)));
    }
    return new Decoding(
        Kind.DECIMAL,
        (value, cell) -> cell.set(Cell.Notation.LITERAL, Long.toUnsignedString(value.bits)));
  }

  private static Decoding decimal(PrimitiveType type, int scale) {
    boolean binary = type.getPrimitiveTypeName().javaType == Binary.class;
    return new Decoding(
        Kind.DECIMAL,
        (value, cell) -> {
          Damage.unless(scale <= MAX_DECIMAL_DIGITS, "has a decimal of an impossible scale");
          Row row = cell.setTyped(Kind.DECIMAL);
          if (binary) {
            setDecimal(row, value, scale);
          } else {
            setDecimal(row, value.bits, scale);
          }
        });
  }

  private static void setDecimal(Row row, long unscaled, int scale) {
    if (scale <= Row.COMPACT_SCALE && unscaled < COMPACT_BOUND && unscaled > -COMPACT_BOUND) {
      row.setDecimal(0, unscaled, scale);
    } else {
      row.setDecimal(0, BigDecimal.valueOf(unscaled, scale));
    }
  }

  /** Two's complement, big-endian. Writers use 16 bytes even for small numbers. */
  private static void setDecimal(Row row, Values value, int scale) throws Damage {
    int length = value.end - value.start;
    Damage.unless(
        length > 0 && length <= MAX_DECIMAL_DIGITS, "has a decimal of an impossible size");
    byte[] array = value.bytes;
    int start = value.start;
    long unscaled = array[start];
    for (int i = start + 1; i < start + length; i++) {
      if (unscaled << Byte.SIZE >> Byte.SIZE != unscaled) {
        row.setDecimal(0, new BigDecimal(new BigInteger(array, start, length), scale));
        return;
      }
      unscaled = unscaled << Byte.SIZE | (array[i] & 0xFF);
    }
    setDecimal(row, unscaled, scale);
  }

  private static Decoding time(long perSecond) {
    return new Decoding(
        Kind.TIME,
        (value, cell) -> {
          long ticks = value.bits;
          Damage.unless(
              ticks >= 0 && ticks < SECONDS_PER_DAY * perSecond, "has a time outside the day");
          cell.setTyped(Kind.TIME).setLong(0, ticks * (NANOS_PER_SECOND / perSecond));
        });
  }

  private static Decoding timestamp(boolean instant, long perSecond) {
    Kind kind = instant ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP;
    long nanosPerTick = NANOS_PER_SECOND / perSecond;
    return new Decoding(
        kind,
        (value, cell) -> {
          long ticks = value.bits;
          long second = Math.floorDiv(ticks, perSecond);
          int nano = (int) ((ticks - second * perSecond) * nanosPerTick);
          cell.setTyped(kind).setTimestamp(0, second, nano);
        });
  }

  /** Impala's and Spark's instant: the nanosecond of the day, then the Julian day. */
  private static void legacyTimestamp(Values value, Cell cell) {
    ByteBuffer bytes = littleEndian(value);
    long nanos = bytes.getLong();
    long midnight = (bytes.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_PER_DAY;
    cell.setTyped(Kind.TIMESTAMPTZ)
        .setTimestamp(
            0,
            midnight + Math.floorDiv(nanos, NANOS_PER_SECOND),
            (int) Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  /** Unsigned months, days and milliseconds, which become ISO 8601's text. */
  private static void interval(Values value, Cell cell) {
    ByteBuffer bytes = littleEndian(value);
    long months = Integer.toUnsignedLong(bytes.getInt());
    long days = Integer.toUnsignedLong(bytes.getInt());
    Duration time = Duration.ofMillis(Integer.toUnsignedLong(bytes.getInt()));
    cell.set(Cell.Notation.STRING, "P" + months + "M" + days + "D" + time.toString().substring(1));
  }

  private static void uuid(Values value, Cell cell) {
    ByteBuffer bytes = littleEndian(value).order(ByteOrder.BIG_ENDIAN);
    cell.setTyped(Kind.UUID).setUuid(0, bytes.getLong(), bytes.getLong());
  }

  private static ByteBuffer littleEndian(Values value) {
    return ByteBuffer.wrap(value.bytes, value.start, value.end - value.start)
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static double halfFloat(short bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb((double) (fraction | 0x400), exponent - 25);
        };
    return bits < 0 ? -magnitude : magnitude;
  }

  private static long perSecond(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000;
      case MICROS -> 1_000_000;
      case NANOS -> NANOS_PER_SECOND;
    };
  }
}
