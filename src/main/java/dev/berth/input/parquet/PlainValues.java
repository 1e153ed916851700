package dev.berth.input.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/**
 * Values that lie one after another, read where they lie. Nearly every page is plain or points into
 * a plain dictionary, and for those the library would make several objects of each string.
 */
final class PlainValues extends Values {
  private static final int INT96_BYTES = 12;
  private static final int LENGTH_PREFIXED = -1;

  private final ByteBuffer page;
  private final boolean numeric;
  private final int width;

  PlainValues(PrimitiveType type, byte[] page, int from) {
    this.page = ByteBuffer.wrap(page).order(ByteOrder.LITTLE_ENDIAN);
    this.bytes = page;
    this.end = from;
    this.numeric = type.getPrimitiveTypeName().javaType != Binary.class;
    this.width =
        switch (type.getPrimitiveTypeName()) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> INT96_BYTES;
          case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
          case BINARY -> LENGTH_PREFIXED;
          case BOOLEAN -> throw new IllegalArgumentException("Booleans are packed as bits");
        };
  }

  @Override
  void next() throws Damage {
    readAt(end);
  }

  /** Reads the value that starts at an offset of the page. */
  void readAt(int offset) throws Damage {
    start = width == LENGTH_PREFIXED ? offset + Integer.BYTES : offset;
    int length = width == LENGTH_PREFIXED ? page.getInt(offset) : width;
    Damage.unless(length >= 0 && length <= bytes.length - start, "has a value outside its page");
    end = start + length;
    if (numeric) {
      bits = width == Long.BYTES ? page.getLong(start) : page.getInt(start);
    }
  }

  boolean hasFixedWidth() {
    return width != LENGTH_PREFIXED;
  }

  int width() {
    return width;
  }
}
