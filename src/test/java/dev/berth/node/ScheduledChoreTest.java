package dev.berth.node;

import static dev.berth.testing.Programs.unchecked;
import static dev.berth.testing.Waits.until;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ScheduledChoreTest {
  private static final Duration PERIOD = Duration.ofMillis(1);
  private static final Duration ROUND = Duration.ofSeconds(1);
  private static final Duration PATIENCE = Duration.ofSeconds(10);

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

    ScheduledChore chore = new ScheduledChore(scheduler, Duration.ofMillis(1), work, failures::add);
    until(() -> failures.size() > 1);
    chore.stop();

    assertThat(failures.get(0)).hasCause(error);
  }

  /** As when the heap is too short even to log the first error. */
  @Test
  void scheduleThatHasEndedIsStartedAgain() {
    AtomicInteger runs = new AtomicInteger();
    Runnable work =
        () -> {
          if (runs.incrementAndGet() == 1) {
            throw new OutOfMemoryError();
          }
        };
    ScheduledChore chore =
        new ScheduledChore(
            scheduler,
            PERIOD,
            work,
            failure -> {
              throw new OutOfMemoryError();
            });
    until(() -> runs.get() == 1);

    until(() -> chore.supervise(ROUND, PATIENCE, true));

    until(() -> runs.get() > 2);
    assertThat(chore.isDead()).isFalse();
  }

  @Test
  void choreThatCanOnlyThrowErrorsIsDeadEvenDuringAnOutage() {
    Runnable work =
        () -> {
          throw new NoClassDefFoundError();
        };
    ScheduledChore chore =
        new ScheduledChore(scheduler, Duration.ofMinutes(1), work, failure -> {});

    until(
        () -> {
          chore.supervise(Duration.ofMinutes(1), PATIENCE, true);
          return chore.isDead();
        });
  }

  @Test
  void runThatWaitsForTheDatabaseOrMakesProgressIsLeftAlone() {
    SynchronousQueue<Runnable> steps = new SynchronousQueue<>();
    Runnable work =
        () -> {
          while (true) {
            unchecked(steps::take).run();
          }
        };
    ScheduledChore chore = new ScheduledChore(scheduler, PERIOD, work, failure -> {});

    for (int round = 0; round < 30; round++) {
      until(() -> steps.offer(() -> {}, 1, TimeUnit.MINUTES));
      assertThat(chore.supervise(ROUND, PATIENCE, true)).isFalse();
    }
    for (int round = 0; round < 30; round++) {
      until(() -> steps.offer(ScheduledChore::progress, 1, TimeUnit.MINUTES));
      assertThat(chore.supervise(ROUND, PATIENCE, false)).isFalse();
    }
    assertThat(chore.isDead()).isFalse();
  }
}
