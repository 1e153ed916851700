package dev.berth.cli;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/** Time that only runs forwards, and the means to let it pass. */
interface MonotonicClock {
  MonotonicClock SYSTEM =
      new MonotonicClock() {
        @Override
        public Duration now() {
          return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void sleep(Duration time) {
          try {
            Thread.sleep(time.toMillis());
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted");
          }
        }
      };

  /** The time since some fixed moment. */
  Duration now();

  void sleep(Duration time);

  default Duration since(Duration moment) {
    return now().minus(moment);
  }

  /** Rounded up, as a countdown shows it. */
  default long secondsUntil(Duration moment) {
    return Math.max(0, moment.minus(now()).plusMillis(999).toSeconds());
  }
}
