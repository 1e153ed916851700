package dev.berth.database.postgresql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.berth.database.WriteTarget;
import dev.berth.table.ColumnType;
import dev.berth.table.Kind;
import dev.berth.table.Row;
import java.time.LocalDate;

/** COPY's binary format, which spares the database all parsing. */
final class BinaryCopy implements CopyFormat {
  private static final byte[] SIGNATURE = "PGCOPY\n\377\r\n\0".getBytes(ISO_8859_1);
  private static final long EPOCH_DAY = LocalDate.of(2000, 1, 1).toEpochDay();
  private static final long EPOCH_SECOND = EPOCH_DAY * 86_400;
  private static final int JSONB_VERSION = 1;

  /** More than the length word and value of any type of fixed size, or of a compact numeric. */
  private static final int FIELD_ROOM = 32;

  private enum Encoding {
    BOOL,
    INT2,
    INT4,
    INT8,
    NUMERIC,
    FLOAT4,
    FLOAT8,
    DATE,
    TIME,
    TIMESTAMP,
    UUID,
    JSONB,
    BYTES
  }

  private final Encoding[] encodings;
  private final boolean numbered;
  private final int rowRoom;

  BinaryCopy(WriteTarget target) {
    encodings =
        target.columns().stream().map(column -> encoding(column.type())).toArray(Encoding[]::new);
    numbered = target.numbered();
    rowRoom = (encodings.length + 2) * FIELD_ROOM;
  }

  /** Whether each column's binary form is known; a domain's name hides whether it is jsonb. */
  static boolean fits(WriteTarget target) {
    return target.columns().stream()
        .map(column -> column.type())
        .noneMatch(
            type ->
                !type.isStandard() || (type.kind() == Kind.JSON && !type.sql().matches("jsonb?")));
  }

  @Override
  public String name() {
    return "binary";
  }

  @Override
  public void start(CopyBuffer out) {
    out.room(SIGNATURE.length + Long.BYTES);
    out.put(SIGNATURE, 0, SIGNATURE.length);
    out.putLong(0); // No flags, no header extension.
  }

  @Override
  public void write(Row row, long number, CopyBuffer out) {
    out.room(rowRoom);
    out.putShort(encodings.length + (numbered ? 1 : 0));
    for (int i = 0; i < encodings.length; i++) {
      if (row.isNull(i)) {
        out.putInt(-1);
      } else {
        write(encodings[i], row, i, out);
      }
    }
    if (numbered) {
      putLong(number, out);
    }
  }

  @Override
  public void end(CopyBuffer out) {
    out.room(Short.BYTES);
    out.putShort(-1);
  }

  private void write(Encoding encoding, Row row, int i, CopyBuffer out) {
    switch (encoding) {
      case BOOL -> {
        out.putInt(1);
        out.putByte((int) row.getLong(i));
      }
      case INT2 -> {
        out.putInt(Short.BYTES);
        out.putShort((int) row.getLong(i));
      }
      case INT4 -> putInt((int) row.getLong(i), out);
      case INT8 -> putLong(row.getLong(i), out);
      case NUMERIC -> {
        if (row.isCompact(i)) {
          BinaryNumeric.write(row.unscaled(i), row.scale(i), out);
        } else if (row.isFiniteDecimal(i)) {
          BinaryNumeric.write(row.getDecimal(i), out);
          out.room(rowRoom);
        } else {
          BinaryNumeric.writeNonFinite(row.getDouble(i), out);
        }
      }
      case FLOAT4 -> putInt(Float.floatToRawIntBits((float) row.getDouble(i)), out);
      case FLOAT8 -> putLong(Double.doubleToRawLongBits(row.getDouble(i)), out);
      case DATE -> putInt(days(row, i), out);
      case TIME -> putLong(row.getLong(i) / 1000, out);
      case TIMESTAMP -> putLong(microseconds(row, i), out);
      case UUID -> {
        out.putInt(2 * Long.BYTES);
        out.putLong(row.high(i));
        out.putLong(row.low(i));
      }
      case JSONB -> {
        out.putInt(row.length(i) + 1);
        out.putByte(JSONB_VERSION);
        putBytes(row, i, out);
      }
      case BYTES -> {
        out.putInt(row.length(i));
        putBytes(row, i, out);
      }
    }
  }

  private static int days(Row row, int i) {
    if (row.isInfinite(i)) {
      return row.getLong(i) > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }
    return (int) (row.getLong(i) - EPOCH_DAY);
  }

  private static long microseconds(Row row, int i) {
    if (row.isInfinite(i)) {
      return row.epochSecond(i) > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }
    return (row.epochSecond(i) - EPOCH_SECOND) * 1_000_000 + row.nano(i) / 1000;
  }

  private void putBytes(Row row, int i, CopyBuffer out) {
    out.room(row.length(i) + rowRoom);
    out.put(row.array(i), row.offset(i), row.length(i));
  }

  private static void putInt(int value, CopyBuffer out) {
    out.putInt(Integer.BYTES);
    out.putInt(value);
  }

  private static void putLong(long value, CopyBuffer out) {
    out.putInt(Long.BYTES);
    out.putLong(value);
  }

  private static Encoding encoding(ColumnType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Encoding.BOOL;
      case BIGINT ->
          type.max() == Short.MAX_VALUE
              ? Encoding.INT2
              : type.max() == Integer.MAX_VALUE ? Encoding.INT4 : Encoding.INT8;
      case DECIMAL -> Encoding.NUMERIC;
      case REAL -> Encoding.FLOAT4;
      case DOUBLE -> Encoding.FLOAT8;
      case DATE -> Encoding.DATE;
      case TIME -> Encoding.TIME;
      case TIMESTAMP, TIMESTAMPTZ -> Encoding.TIMESTAMP;
      case UUID -> Encoding.UUID;
      case JSON -> type.sql().equals("jsonb") ? Encoding.JSONB : Encoding.BYTES;
      case TEXT, BINARY, OTHER -> Encoding.BYTES;
    };
  }
}
