package dev.berth.soak;

import static dev.berth.testing.Waits.pause;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.node.Deadline;
import dev.berth.testing.Api;
import dev.berth.wire.Batch;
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

  /** Sends a request until it is acknowledged. */
  Batch send(Request request) {
    for (Deadline patience = Deadline.after(PATIENCE); !patience.passed(); ) {
      Optional<Batch> answer = sendOnce(request);
      if (answer.isPresent()) {
        return answer.get();
      }
      ledger.count("retries", 1);
      pause(random.nextInt(200));
    }
    throw new AssertionError(request + " was never acknowledged");
  }

  Optional<Batch> sendOnce(Request request) {
    Optional<Batch> answer = ask(request, request::sendTo);
    answer.ifPresent(
        batch -> {
          ledger.acknowledge(request);
          ledger.count("acknowledged by a replay", batch.replayed() ? 1 : 0);
        });
    return answer;
  }

  /** Follows an acknowledged request to its end, which must be success. */
  Batch await(Request request, Batch acknowledged) {
    Batch batch = acknowledged;
    String path = "v1/loads/" + batch.id();
    for (Deadline patience = Deadline.after(PATIENCE);
        !batch.status().finished() && !patience.passed(); ) {
      pause(100);
      batch = ask(request, node -> node.send("GET", path, BodyPublishers.noBody())).orElse(batch);
    }
    assertThat(batch.status()).as("%s: %s", request, batch).isEqualTo(Status.SUCCEEDED);
    return batch;
  }

  private Optional<Batch> ask(Request request, Function<Api, CompletableFuture<Api.Answer>> call) {
    int millis = random.nextInt(10) == 0 ? random.nextInt(5, 100) : 2500;
    return call.apply(nodes.get(random.nextInt(nodes.size())))
        .handle(
            (answer, broken) -> Optional.ofNullable(answer).flatMap(each -> read(request, each)))
        .whenComplete((batch, failure) -> Optional.ofNullable(failure).ifPresent(workers::fail))
        .copy()
        .completeOnTimeout(Optional.empty(), millis, TimeUnit.MILLISECONDS)
        .join();
  }

  private static Optional<Batch> read(Request request, Api.Answer answer) {
    if (answer.status() < 300) {
      Batch batch = request.read(answer);
      assertThat(batch.loads())
          .extracting(Load::table)
          .as("the answer to %s", request)
          .containsExactlyInAnyOrderElementsOf(request.jobs().stream().map(Job::table).toList());
      return Optional.of(batch);
    }
    assertThat(Code.valueOf(answer.problem().code()).retryable())
        .withFailMessage("%s was refused: %s", request, answer.body())
        .isTrue();
    return Optional.empty();
  }
}
