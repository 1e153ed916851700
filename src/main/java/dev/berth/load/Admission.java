package dev.berth.load;

import dev.berth.node.Permits;
import dev.berth.wire.Code;
import dev.berth.wire.Refusal;
import java.time.Duration;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Lets a bounded number of requests onto worker threads, and refuses the rest at once. */
public final class Admission {
  private final String what;
  private final Permits permits;
  private final Executor executor;

  /** {@code what} names the requests in a refusal, in the plural. */
  public Admission(String what, Permits permits, Executor executor) {
    this.what = what;
    this.permits = permits;
    this.executor = executor;
  }

  /** Runs a request, its answer included, so that a drain waits for both. */
  public void submit(@Nullable String token, Runnable request) {
    switch (permits.take(token)) {
      case CLOSED -> throw Refusal.stopping();
      case EXHAUSTED ->
          throw new Refusal(
                  Code.OVERLOADED,
                  "This node has all the %s it can take (%s), or this token has its share of them. Try again."
                      .formatted(what, permits.limit()))
              .retryAfter(Duration.ofSeconds(2));
      case GRANTED -> executor.execute(() -> run(token, request));
    }
  }

  public Permits permits() {
    return permits;
  }

  private void run(@Nullable String token, Runnable request) {
    try {
      request.run();
    } finally {
      permits.giveBack(token);
    }
  }
}
