package dev.berth.cli;

import dev.berth.wire.Code;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Retries one request within a time budget. Only waiting counts against it, so an upload or a load
 * may take as long as it needs and still be retried.
 */
final class Retry {
  private static final Duration DEFAULT_PAUSE = Duration.ofSeconds(5);
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);

  private final Duration allowance;
  private final MonotonicClock clock;
  private final Terminal terminal;
  private Duration waited = Duration.ZERO;
  private boolean databaseWasDown;

  Retry(Duration allowance, MonotonicClock clock, Terminal terminal) {
    this.allowance = allowance;
    this.clock = clock;
    this.terminal = terminal;
  }

  /** Returns the first answer, or throws the failure after which no attempt may start. */
  <T> T run(Supplier<T> attempt) {
    while (true) {
      Duration start = clock.now();
      try {
        return attempt.get();
      } catch (Failure failure) {
        if (!failure.category().retryable()) {
          throw failure;
        }
        if (neverConnected(failure)) {
          charge(clock.since(start));
        }
        pauseAfter(failure);
      }
    }
  }

  Duration remaining() {
    return waited.compareTo(allowance) < 0 ? allowance.minus(waited) : Duration.ZERO;
  }

  /** Counts time that an attempt spent waiting, in the whole seconds that the allowance is in. */
  void charge(Duration time) {
    waited = waited.plusSeconds(time.toSeconds());
  }

  /** Waits while the condition holds and the allowance lasts; returns whether it came to an end. */
  boolean waitWhile(BooleanSupplier condition, String reason) {
    Duration deadline = clock.now().plus(remaining());
    Duration start = clock.now();
    try {
      while (condition.getAsBoolean()) {
        if (clock.now().plus(SHORTEST_PAUSE).compareTo(deadline) > 0) {
          return false;
        }
        terminal.showStatus(() -> Wording.countdown(reason, clock.secondsUntil(deadline)));
        clock.sleep(SHORTEST_PAUSE);
      }
      return true;
    } finally {
      terminal.clearStatus();
      charge(clock.since(start));
    }
  }

  /** Whether the attempt did nothing but wait, for a connection or for a database still down. */
  private boolean neverConnected(Failure failure) {
    boolean stillDown = databaseWasDown && failure.is(Code.DATABASE_UNAVAILABLE);
    databaseWasDown = failure.is(Code.DATABASE_UNAVAILABLE);
    return stillDown || failure.category() == Failure.Category.UNREACHABLE;
  }

  private void pauseAfter(Failure failure) {
    Duration asked = failure.retryAfter().orElse(DEFAULT_PAUSE);
    Duration pause = asked.compareTo(SHORTEST_PAUSE) < 0 ? SHORTEST_PAUSE : asked;
    if (pause.compareTo(remaining()) > 0) {
      throw failure.advise(
          "Gave up after waiting "
              + waited.toSeconds()
              + " s. To wait longer, raise --retry-timeout from "
              + allowance.toSeconds()
              + ".");
    }
    Duration end = clock.now().plus(pause);
    String lead = failure.is(Code.RESOURCE_LOCKED) ? "Waiting for the table, retrying" : "Retrying";
    Supplier<String> notice =
        () -> lead + " in " + clock.secondsUntil(end) + " s: " + failure.getMessage();
    if (terminal.interactive()) {
      terminal.showStatus(notice);
    } else {
      terminal.warn(notice.get());
    }
    clock.sleep(pause);
    terminal.clearStatus();
    charge(pause);
  }
}
