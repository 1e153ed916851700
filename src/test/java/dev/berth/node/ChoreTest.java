package dev.berth.node;

import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChoreTest {
  private final ScheduledExecutorService scheduler = Executors.newSingleThreadScheduledExecutor();

  @AfterEach
  void stop() {
    scheduler.shutdownNow();
  }

  @Test
  void runsAgainAfterTheHeapRanOut() {
    Error error = new OutOfMemoryError("Java heap space");
    List<RuntimeException> failures = new CopyOnWriteArrayList<>();
    Runnable work =
        () -> {
          throw error;
        };

    Chore chore = new Chore(scheduler, Duration.ofMillis(1), work, failures::add);
    until(() -> failures.size() > 1);
    chore.stop();

    assertThat(failures.get(0)).hasCause(error);
  }
}
