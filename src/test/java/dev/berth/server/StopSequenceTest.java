package dev.berth.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.StopDeadline;
import dev.berth.node.settings.StopSettings;
import dev.berth.server.StopSequence.Step;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StopSequenceTest {
  private final List<String> ran = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> testOver = new CompletableFuture<>();

  @AfterEach
  void freeStuckSteps() {
    testOver.complete(true);
  }

  @Test
  void stepsRunOnceAndInOrderWhateverFails() {
    StopSequence sequence =
        sequence(60_000, 30_000, step("tail"), step("first"), failing(), step("second"));

    assertThat(sequence.run()).isTrue();
    assertThat(sequence.run()).isTrue();
    assertThat(ran).containsExactly("first", "second", "tail");
  }

  @Test
  void stepThatNeverReturnsIsLeftBehind() {
    assertThat(sequence(60_000, 50, step("tail"), stuck()).run()).isTrue();
    assertThat(ran).containsExactly("tail");
  }

  @Test
  void tailThatFailsOrOverrunsIsReported() {
    assertThat(sequence(60_000, 0, failing()).run()).isFalse();
    assertThat(sequence(50, 0, stuck()).run()).isFalse();
  }

  private static StopSequence sequence(
      int timeoutMillis, int drainMillis, Step tail, Step... steps) {
    StopSettings settings =
        new StopSettings(Duration.ofMillis(timeoutMillis), Duration.ofMillis(drainMillis));
    return new StopSequence(new StopDeadline(settings, System::nanoTime), List.of(steps), tail);
  }

  private Step step(String name) {
    return new Step(name, () -> ran.add(name));
  }

  private Step stuck() {
    return new Step("stuck", testOver::join);
  }

  private static Step failing() {
    return new Step(
        "failing",
        () -> {
          throw new IllegalStateException("as the test wants");
        });
  }
}
