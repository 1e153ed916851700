package dev.berth.input;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A body that remembers how much of it was read, and how it failed if it did. */
final class WatchedBody implements FileBytes {
  private final Body body;
  private volatile long consumed;
  private @Nullable RuntimeException failure;

  WatchedBody(Body body) {
    this.body = body;
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    int count = watch(() -> body.read(position, into, offset, length));
    // One thread writes; others only look.
    long total = consumed + Math.max(0, count);
    consumed = total;
    return count;
  }

  @Override
  public long size() {
    return watch(body::size);
  }

  @Override
  public void checkCancelled() {
    watch(
        () -> {
          body.checkCancelled();
          return this;
        });
  }

  @Override
  public Scratch newScratch() {
    return body.newScratch();
  }

  long consumed() {
    return consumed;
  }

  void startPass() {
    consumed = 0;
  }

  /** Runs a step. If the body fails, that failure comes out, whatever a library made of it. */
  <T> T unwrapping(Supplier<T> step) {
    failure = null;
    try {
      return step.get();
    } catch (RuntimeException e) {
      throw failure != null ? failure : e;
    }
  }

  private <T> T watch(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }
}
