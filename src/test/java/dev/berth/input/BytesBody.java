package dev.berth.input;

import dev.berth.input.source.Scratch;
import dev.berth.load.body.Spool;
import dev.berth.load.body.SpoolSpace;
import dev.berth.node.FairShare;
import java.nio.ByteBuffer;
import java.nio.file.Path;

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

  @Override
  public void checkCancelled() {}

  @Override
  public Scratch newScratch() {
    return new Spool(new SpoolSpace(Path.of("target"), FairShare.NONE), null);
  }
}
