package dev.berth.bench;

import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Several clients that do the same work at once, each on a thread of its own. */
record Together(int clients, Runnable work) implements Runnable {

  @Override
  public void run() {
    CompletableFuture.allOf(
            Stream.generate(
                    () -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
                .limit(clients)
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }
}
