package dev.berth.cli;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** What a subcommand works with, once the shared options are read. */
record CommandContext(
    Client client, Terminal terminal, MonotonicClock clock, Duration retryTimeout, boolean json) {

  /** A new retry budget, for one request and its retries. */
  Retry retry() {
    return new Retry(retryTimeout, clock, terminal);
  }

  /** Retries a request until it is answered or the retry budget is spent. */
  <T> T ask(Function<Client, T> request) {
    return retry().run(() -> request.apply(client));
  }

  /** Prints a result as JSON or as text, whichever was asked for. */
  <T> void print(T result, Function<T, List<String>> text) {
    if (json) {
      terminal.printJson(result);
    } else {
      text.apply(result).forEach(terminal::print);
    }
  }
}
