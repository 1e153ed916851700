package dev.berth.input.parquet;

import java.io.IOException;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The values of one page, one after another. A number is left in {@link #bits}, a float as its bits
 * too, and any other value as a slice of {@link #bytes}.
 */
abstract class Values {
  long bits;
  byte[] bytes = new byte[0];
  int start;
  int end;

  abstract void next() throws IOException;

  /** Values in any encoding, by way of the library's decoder for it. */
  static Values decoded(ValuesReader reader, PrimitiveTypeName type) {
    return new Values() {
      @Override
      void next() {
        switch (type) {
          case BOOLEAN -> bits = reader.readBoolean() ? 1 : 0;
          case INT32 -> bits = reader.readInteger();
          case INT64 -> bits = reader.readLong();
          case FLOAT -> bits = Float.floatToRawIntBits(reader.readFloat());
          case DOUBLE -> bits = Double.doubleToRawLongBits(reader.readDouble());
          case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> {
            bytes = reader.readBytes().getBytesUnsafe();
            end = bytes.length;
          }
        }
      }
    };
  }
}
