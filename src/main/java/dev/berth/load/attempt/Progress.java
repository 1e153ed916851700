package dev.berth.load.attempt;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How far a load has come. Its own thread writes it, and any thread reads it. */
public final class Progress {
  private record Pass(long startedAt, LongSupplier position) {}

  private final LongSupplier bytes;
  private final AtomicLong rows = new AtomicLong();
  private volatile @Nullable Pass pass;

  Progress(LongSupplier bytes) {
    this.bytes = bytes;
  }

  /** A pass over the file begins. */
  public void restart(LongSupplier position) {
    rows.set(0);
    pass = new Pass(System.nanoTime(), position);
  }

  public void setRows(long count) {
    rows.setOpaque(count);
  }

  long rows() {
    return rows.getOpaque();
  }

  long bytes() {
    return bytes.getAsLong();
  }

  long bytesRead() {
    Pass current = pass;
    return current == null ? 0 : Math.min(bytes(), current.position().getAsLong());
  }

  /** The time that the rest will take at the pace so far. */
  Duration remaining() {
    Pass current = pass;
    long read = bytesRead();
    if (current == null || read == 0) {
      return Duration.ZERO;
    }
    double elapsedMillis = (System.nanoTime() - current.startedAt()) / 1e6;
    return Duration.ofMillis((long) (elapsedMillis * (bytes() - read) / read));
  }
}
