package dev.berth.input;

import dev.berth.input.source.FileBytes;
import dev.berth.input.source.Scratch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers how much of a load's files was read, and how one of them failed if it did. */
final class BodyWatch {
  private volatile long consumed;
  private @Nullable RuntimeException failure;

  /** The body as the readers of formats are to see it. */
  FileBytes watch(Body body) {
    return new FileBytes() {
      @Override
      public int read(long position, byte[] into, int offset, int length) {
        int count = noting(() -> body.read(position, into, offset, length));
        // One thread writes; others only look.
        long total = consumed + Math.max(0, count);
        consumed = total;
        return count;
      }

      @Override
      public long size() {
        return noting(body::size);
      }

      @Override
      public void checkCancelled() {
        noting(
            () -> {
              body.checkCancelled();
              return this;
            });
      }

      @Override
      public Scratch newScratch() {
        return body.newScratch();
      }
    };
  }

  long consumed() {
    return consumed;
  }

  void startPass() {
    consumed = 0;
  }

  /** Runs a step. If a body fails, that failure comes out, whatever a library made of it. */
  <T> T unwrapping(Supplier<T> step) {
    failure = null;
    try {
      return step.get();
    } catch (RuntimeException e) {
      throw failure != null ? failure : e;
    }
  }

  private <T> T noting(Supplier<T> call) {
    try {
      return call.get();
    } catch (RuntimeException e) {
      failure = e;
      throw e;
    }
  }
}
