package dev.berth.node;

import java.time.Duration;
import java.util.function.LongSupplier;

/** One shrinking budget of time, on the monotonic clock. */
public final class Deadline {
  private final LongSupplier nanos;
  private final long start;
  private final Duration budget;

  public Deadline(Duration budget, LongSupplier nanos) {
    this.nanos = nanos;
    this.start = nanos.getAsLong();
    this.budget = budget;
  }

  public static Deadline after(Duration budget) {
    return new Deadline(budget, System::nanoTime);
  }

  public static Duration shorter(Duration a, Duration b) {
    return a.compareTo(b) < 0 ? a : b;
  }

  public Duration elapsed() {
    return Duration.ofNanos(nanos.getAsLong() - start);
  }

  /** What is left, never negative. */
  public Duration remaining() {
    Duration left = budget.minus(elapsed());
    return left.isNegative() ? Duration.ZERO : left;
  }

  /** As much of a wait as the budget still allows. */
  public Duration clamp(Duration wanted) {
    return shorter(wanted, remaining());
  }

  public boolean passed() {
    return remaining().isZero();
  }
}
