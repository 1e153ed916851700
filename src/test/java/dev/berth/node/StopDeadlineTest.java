package dev.berth.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.settings.StopSettings;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class StopDeadlineTest {
  private static final StopSettings DEFAULTS =
      new StopSettings(Duration.ofSeconds(5), Duration.ofSeconds(3));

  private final AtomicLong nanos = new AtomicLong(Long.MAX_VALUE - 1_000_000_000);

  @Test
  void tailKeepsItsReserveWhateverEarlierStepsSpent() {
    for (int spent = 0; spent <= 6000; spent++) {
      StopDeadline deadline = new StopDeadline(DEFAULTS, nanos::get);
      assertThat(deadline.elapsed()).isZero();
      spend(Duration.ofMillis(spent));

      spend(deadline.drain());
      spend(deadline.beforeReserve(Duration.ofSeconds(2)));

      assertThat(deadline.remaining())
          .as("after %d ms", spent)
          .hasMillis(Math.max(0, Math.min(2000, 5000 - spent)));
    }
  }

  @Test
  void budgetStartsWithTheStop() {
    StopDeadline deadline = new StopDeadline(DEFAULTS, nanos::get);
    spend(Duration.ofHours(1));

    assertThat(deadline.drain()).hasSeconds(3);
    spend(Duration.ofMillis(2200));
    assertThat(deadline.drain()).hasMillis(800);
  }

  private void spend(Duration time) {
    nanos.addAndGet(time.toNanos());
  }
}
