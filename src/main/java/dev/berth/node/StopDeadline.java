package dev.berth.node;

import dev.berth.node.settings.StopSettings;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The one budget that every step of a stop draws on. It starts when it is first asked. */
public final class StopDeadline {
  private final StopSettings settings;
  private final LongSupplier nanos;
  private @Nullable Deadline deadline;

  public StopDeadline(StopSettings settings, LongSupplier nanos) {
    this.settings = settings;
    this.nanos = nanos;
  }

  /** All the time that is left, including that reserved for the last step. */
  public Duration remaining() {
    return started().remaining();
  }

  /** The time left for the steps before the last. */
  public Duration beforeReserve() {
    Duration left = remaining().minus(settings.reserve());
    return left.isNegative() ? Duration.ZERO : left;
  }

  /** As much of a wait as leaves the reserve untouched. */
  public Duration beforeReserve(Duration wanted) {
    return Deadline.shorter(wanted, beforeReserve());
  }

  /** How long running loads may still take. */
  public Duration drain() {
    return beforeReserve(settings.drain());
  }

  public Duration elapsed() {
    return started().elapsed();
  }

  private synchronized Deadline started() {
    if (deadline == null) {
      deadline = new Deadline(settings.timeout(), nanos);
    }
    return deadline;
  }
}
