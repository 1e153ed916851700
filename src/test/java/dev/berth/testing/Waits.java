package dev.berth.testing;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on conditions, with a patience that only a real fault exhausts. */
public final class Waits {
  private Waits() {}

  public static void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofSeconds(90))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(40))
        .pollInSameThread()
        .until(condition);
  }

  /** Paces a run. Nothing that is checked may depend on it. */
  public static void pause(int millis) {
    Programs.unchecked(
        () -> {
          Thread.sleep(millis);
          return millis;
        });
  }
}
