package dev.berth.soak;

import static dev.berth.testing.Waits.pause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.wire.Code;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Tries node after node, and leaves unanswered requests open, so that retries overlap attempts that
 * are still alive. Any refusal that is not worth a retry fails the test, however late it comes.
 */
record Client(List<Api> nodes, Ledger ledger, Workers workers, Random random) {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** Sends a load until it is acknowledged. */
  Load send(Job job) {
    for (Deadline patience = Deadline.after(PATIENCE); !patience.passed(); ) {
      Optional<Load> answer = sendOnce(job);
      if (answer.isPresent()) {
        return answer.get();
      }
      ledger.count("retries", 1);
      pause(random.nextInt(200));
    }
    throw new AssertionError(job + " was never acknowledged");
  }

  Optional<Load> sendOnce(Job job) {
    Optional<Load> answer =
        ask(job, node -> node.postMeanwhile(job.target(), job.file(), job.headers()));
    answer.ifPresent(
        load -> {
          ledger.acknowledge(job);
          ledger.count("acknowledged by a replay", load.replayed() ? 1 : 0);
        });
    return answer;
  }

  /** Follows an acknowledged load to its end, which must be success. */
  Load await(Job job, Load acknowledged) {
    Load load = acknowledged;
    String path = "v1/loads/" + load.id();
    for (Deadline patience = Deadline.after(PATIENCE);
        !load.status().finished() && !patience.passed(); ) {
      pause(100);
      load = ask(job, node -> node.send("GET", path, BodyPublishers.noBody())).orElse(load);
    }
    assertThat(load.status()).as("%s: %s", job, load).isEqualTo(Status.SUCCEEDED);
    return load;
  }

  private Optional<Load> ask(Job job, Function<Api, CompletableFuture<Api.Answer>> request) {
    int millis = random.nextInt(10) == 0 ? random.nextInt(5, 100) : 2500;
    return request
        .apply(nodes.get(random.nextInt(nodes.size())))
        .handle((answer, broken) -> Optional.ofNullable(answer).flatMap(each -> read(job, each)))
        .whenComplete((load, failure) -> Optional.ofNullable(failure).ifPresent(workers::fail))
        .copy()
        .completeOnTimeout(Optional.empty(), millis, TimeUnit.MILLISECONDS)
        .join();
  }

  private static Optional<Load> read(Job job, Api.Answer answer) {
    if (answer.status() < 300) {
      return Optional.of(answer.load());
    }
    assertThat(Code.valueOf(answer.problem().code()).retryable())
        .withFailMessage("%s was refused: %s", job, answer.body())
        .isTrue();
    return Optional.empty();
  }
}
