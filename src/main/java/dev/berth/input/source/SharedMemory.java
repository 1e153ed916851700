package dev.berth.input.source;

import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Memory that a node's readers share for unusually large rows, pages or windows. Part of it is a
 * pool for modest claims. The rest goes whole to one reader at a time, which therefore never waits
 * again: readers that each grew by steps could all end up waiting for one another.
 */
public final class SharedMemory {
  /** What any reader may hold without asking. */
  private static final long FREE_BYTES = 1 << 20;

  private static final int UNIT = 1 << 18;

  private final int poolUnits;
  private final Semaphore pool;
  private final Semaphore remainder = new Semaphore(1, true);
  private final long largestClaim;
  private final Duration patience;

  public SharedMemory(long poolBytes, long largestClaim, Duration patience) {
    this.poolUnits = units(poolBytes);
    this.pool = new Semaphore(poolUnits);
    this.largestClaim = largestClaim;
    this.patience = patience;
  }

  /** The most that one reader can be given. */
  public long largestClaim() {
    return Math.max(FREE_BYTES, largestClaim);
  }

  /** Starts a claim, of nothing at first. */
  public Claim claim() {
    return new Claim();
  }

  private static int units(long bytes) {
    return (int) Math.min(Integer.MAX_VALUE, (bytes + UNIT - 1) / UNIT);
  }

  /** One pass's hold on the memory. It only grows, as that pass's buffers do. */
  public final class Claim implements AutoCloseable {
    private long covered = FREE_BYTES;
    private int pooled;
    private boolean holdsRemainder;

    private Claim() {}

    /** Makes room for so many bytes in all, or refuses with {@code OVERLOADED} after a wait. */
    public void cover(long bytes) {
      if (!tryCover(bytes)) {
        awaitRemainder();
        close();
        holdsRemainder = true;
        covered = Long.MAX_VALUE;
      }
    }

    /** Makes room for a cache, if that leaves half of the pool to readers that need theirs. */
    public boolean takeSpare(long bytes) {
      return pool.availablePermits() - units(bytes - covered) >= poolUnits / 2 && tryCover(bytes);
    }

    private boolean tryCover(long bytes) {
      if (bytes <= covered) {
        return true;
      }
      int more = units(bytes - covered);
      if (!pool.tryAcquire(more)) {
        return false;
      }
      pooled += more;
      covered += (long) more * UNIT;
      return true;
    }

    @Override
    public void close() {
      pool.release(pooled);
      pooled = 0;
      covered = FREE_BYTES;
      if (holdsRemainder) {
        holdsRemainder = false;
        remainder.release();
      }
    }

    private void awaitRemainder() {
      try {
        if (remainder.tryAcquire(patience.toMillis(), TimeUnit.MILLISECONDS)) {
          return;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      throw new Refusal(
              Code.OVERLOADED,
              "This file has very large rows, pages or zstd windows, and other loads hold the memory"
                  + " for such files. Try again shortly.")
          .retryAfter(patience);
    }
  }
}
