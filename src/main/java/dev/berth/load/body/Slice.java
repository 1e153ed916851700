package dev.berth.load.body;

import dev.berth.input.Body;
import dev.berth.input.source.Scratch;

/** A stretch of a spool that has been written. */
public record Slice(Spool spool, long start, long size) implements Body {
  @Override
  public int read(long position, byte[] into, int offset, int length) {
    return position >= size
        ? -1
        : spool.read(start + position, into, offset, (int) Math.min(length, size - position));
  }

  @Override
  public void checkCancelled() {
    spool.checkCancelled();
  }

  @Override
  public Scratch newScratch() {
    return spool.newScratch();
  }
}
