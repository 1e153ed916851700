package dev.berth.input;

import java.nio.ByteBuffer;

/** A body in memory, which arrives in pieces of at most so many bytes. */
record BytesBody(ByteBuffer bytes, int piece) implements Body {

  BytesBody(byte[] bytes) {
    this(ByteBuffer.wrap(bytes), Integer.MAX_VALUE);
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    if (position >= size()) {
      return -1;
    }
    int count = (int) Math.min(Math.min(length, piece), size() - position);
    bytes.get((int) position, into, offset, count);
    return count;
  }

  @Override
  public long size() {
    return bytes.limit();
  }
}
