package dev.berth.database.postgresql;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Bytes on their way to COPY, in network order. A writer makes {@link #room} before it puts. */
final class CopyBuffer {
  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);
  private static final int INITIAL = 16 * 1024;
  private static final int KEPT = 1024 * 1024;

  private byte[] bytes = new byte[INITIAL];
  private int size;

  void room(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, size + more + Math.min(bytes.length, KEPT));
    }
  }

  void putByte(int value) {
    bytes[size++] = (byte) value;
  }

  void putShort(int value) {
    SHORT.set(bytes, size, (short) value);
    size += Short.BYTES;
  }

  void putInt(int value) {
    INT.set(bytes, size, value);
    size += Integer.BYTES;
  }

  void putLong(long value) {
    LONG.set(bytes, size, value);
    size += Long.BYTES;
  }

  void put(byte[] from, int offset, int length) {
    System.arraycopy(from, offset, bytes, size, length);
    size += length;
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  /** Empties the buffer, and lets go of the memory that one huge row took. */
  void clear() {
    size = 0;
    if (bytes.length > KEPT) {
      bytes = new byte[INITIAL];
    }
  }

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.BIG_ENDIAN);
  }
}
