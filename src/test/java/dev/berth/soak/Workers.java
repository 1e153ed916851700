package dev.berth.soak;

import static dev.berth.testing.Waits.pause;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** Threads that each repeat a step until the faults are over, and the first failure among them. */
final class Workers implements AutoCloseable {
  private static final int MOST_STEPS = 100_000;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<CompletableFuture<Void>> running = new ArrayList<>();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private volatile boolean done;

  void repeat(Runnable step, int longestPause, Random random) {
    running.add(
        meanwhile(
            () -> {
              for (int i = 0; i < MOST_STEPS && !done; i++) {
                step.run();
                pause(random.nextInt(longestPause));
              }
            }));
  }

  CompletableFuture<Void> meanwhile(Runnable work) {
    return CompletableFuture.runAsync(work, threads)
        .exceptionally(
            thrown -> {
              fail(thrown);
              return null;
            });
  }

  void fail(Throwable thrown) {
    failure.compareAndSet(null, thrown);
  }

  void assertNoneFailed() {
    Throwable first = failure.get();
    if (first != null) {
      throw new AssertionError(first.getMessage(), first);
    }
  }

  /** Lets each finish its step. */
  void finish() {
    done = true;
    running.forEach(CompletableFuture::join);
    assertNoneFailed();
  }

  @Override
  public void close() {
    done = true;
    threads.shutdownNow();
  }
}
