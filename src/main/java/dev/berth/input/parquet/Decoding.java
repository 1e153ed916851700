package dev.berth.input.parquet;

import dev.berth.input.value.Cell;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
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

  /** Moves the reader's current value into a cell. */
  interface Decoder {
    void decode(ColumnReader reader, Cell cell) throws Damage;
  }

  static Decoding of(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    ToLongFunction<ColumnReader> integer =
        type.getPrimitiveTypeName() == PrimitiveTypeName.INT32
            ? ColumnReader::getInteger
            : ColumnReader::getLong;
    if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(type, decimal.getScale(), integer);
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return whole(Kind.DATE, integer);
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return time(perSecond(time.getUnit()), integer);
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      return timestamp(timestamp.isAdjustedToUTC(), perSecond(timestamp.getUnit()));
    } else if (logical instanceof IntLogicalTypeAnnotation number && !number.isSigned()) {
      return unsigned(type);
    } else if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation) {
      return slice(Kind.TEXT, Cell.Form.QUOTED);
    } else if (logical instanceof JsonLogicalTypeAnnotation) {
      return slice(Kind.JSON, Cell.Form.NESTED);
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Decoding(Kind.UUID, Decoding::uuid);
    } else if (logical instanceof Float16LogicalTypeAnnotation) {
      return floating(Kind.REAL, reader -> halfFloat(reader.getBinary().get2BytesLittleEndian()));
    }
    Decoding physical = physical(type, integer);
    return logical instanceof UnknownLogicalTypeAnnotation
        ? new Decoding(null, physical.decoder())
        : physical;
  }

  private static Decoding physical(PrimitiveType type, ToLongFunction<ColumnReader> integer) {
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> whole(Kind.BOOLEAN, reader -> reader.getBoolean() ? 1 : 0);
      case INT32, INT64 -> whole(Kind.BIGINT, integer);
      case FLOAT -> floating(Kind.REAL, ColumnReader::getFloat);
      case DOUBLE -> floating(Kind.DOUBLE, ColumnReader::getDouble);
      case INT96 -> new Decoding(Kind.TIMESTAMP, Decoding::legacyTimestamp);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> slice(Kind.BINARY, Cell.Form.BINARY);
    };
  }

  private static Decoding whole(Kind kind, ToLongFunction<ColumnReader> value) {
    return new Decoding(
        kind, (reader, cell) -> cell.setTyped(kind).setLong(0, value.applyAsLong(reader)));
  }

  private static Decoding floating(Kind kind, ToDoubleFunction<ColumnReader> value) {
    return new Decoding(
        kind, (reader, cell) -> cell.setTyped(kind).setDouble(0, value.applyAsDouble(reader)));
  }

  private static Decoding slice(Kind kind, Cell.Form form) {
    return new Decoding(
        kind,
        (reader, cell) -> {
          ByteBuffer bytes = reader.getBinary().toByteBuffer();
          int start = bytes.arrayOffset() + bytes.position();
          cell.set(form, bytes.array(), start, start + bytes.remaining());
        });
  }

  private static Decoding unsigned(PrimitiveType type) {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT32) {
      return whole(Kind.BIGINT, reader -> Integer.toUnsignedLong(reader.getInteger()));
    }
    return new Decoding(
        Kind.DECIMAL,
        (reader, cell) -> cell.set(Cell.Form.LITERAL, Long.toUnsignedString(reader.getLong())));
  }

  private static Decoding decimal(
      PrimitiveType type, int scale, ToLongFunction<ColumnReader> integer) {
    boolean binary = type.getPrimitiveTypeName().javaType == Binary.class;
    return new Decoding(
        Kind.DECIMAL,
        (reader, cell) -> {
          Damage.unless(scale <= MAX_DECIMAL_DIGITS, "has a decimal of an impossible scale");
          Row row = cell.setTyped(Kind.DECIMAL);
          if (binary) {
            setDecimal(row, reader.getBinary().toByteBuffer(), scale);
          } else {
            setDecimal(row, integer.applyAsLong(reader), scale);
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
  private static void setDecimal(Row row, ByteBuffer bytes, int scale) throws Damage {
    int length = bytes.remaining();
    Damage.unless(
        length > 0 && length <= MAX_DECIMAL_DIGITS, "has a decimal of an impossible size");
    byte[] array = bytes.array();
    int start = bytes.arrayOffset() + bytes.position();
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

  private static Decoding time(long perSecond, ToLongFunction<ColumnReader> integer) {
    return new Decoding(
        Kind.TIME,
        (reader, cell) -> {
          long ticks = integer.applyAsLong(reader);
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
        (reader, cell) -> {
          long ticks = reader.getLong();
          long second = Math.floorDiv(ticks, perSecond);
          int nano = (int) ((ticks - second * perSecond) * nanosPerTick);
          cell.setTyped(kind).setTimestamp(0, second, nano);
        });
  }

  /** Impala's and Spark's: the nanosecond of the day, then the Julian day. */
  private static void legacyTimestamp(ColumnReader reader, Cell cell) {
    ByteBuffer bytes = reader.getBinary().toByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
    long nanos = bytes.getLong();
    long midnight = (bytes.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_PER_DAY;
    cell.setTyped(Kind.TIMESTAMP)
        .setTimestamp(
            0,
            midnight + Math.floorDiv(nanos, NANOS_PER_SECOND),
            (int) Math.floorMod(nanos, NANOS_PER_SECOND));
  }

  private static void uuid(ColumnReader reader, Cell cell) {
    ByteBuffer bytes = reader.getBinary().toByteBuffer().slice();
    cell.setTyped(Kind.UUID).setUuid(0, bytes.getLong(), bytes.getLong());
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
