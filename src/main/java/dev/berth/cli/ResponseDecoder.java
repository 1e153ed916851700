package dev.berth.cli;

import dev.berth.cli.Failure.Category;
import dev.berth.cli.http.Response;
import dev.berth.wire.Batch;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/**
 * Tells Berth's results from its refusals, and both from what a proxy or another server answers.
 */
final class ResponseDecoder {
  private static final int LONGEST_PROBLEM = 1 << 20;
  private static final int REQUEST_TIMEOUT = 408;
  private static final int TOO_MANY_REQUESTS = 429;

  private final URI server;

  ResponseDecoder(URI server) {
    this.server = server;
  }

  <T> T read(Class<T> type, Response response) throws IOException {
    return parse(type, accepted(response).body().readAllBytes());
  }

  LoadOrBatch readLoadOrBatch(Response response) throws IOException {
    byte[] json = accepted(response).body().readAllBytes();
    return decode(Batch.class, json)
        .filter(
            batch -> batch.status() != null && batch.loads() != null && !batch.loads().isEmpty())
        .filter(batch -> batch.loads().stream().allMatch(ResponseDecoder::isWhole))
        .map(LoadOrBatch::of)
        .orElseGet(() -> LoadOrBatch.of(parse(Load.class, json)));
  }

  <T> T parse(Class<T> type, byte[] json) {
    return decode(type, json)
        .filter(value -> !(value instanceof Load load) || isWhole(load))
        .orElseThrow(() -> notBerth("something other than Berth's JSON"));
  }

  /**
   * Any JSON object reads as a load, and another server's "200 OK" must not be taken for a commit.
   */
  private static boolean isWhole(Load load) {
    return load.id() != null && load.status() != null;
  }

  /** The response, if it is a success. */
  Response accepted(Response response) throws IOException {
    int status = response.status();
    if (status / 100 == 2) {
      return response;
    }
    throw decode(Problem.class, response.body().readNBytes(LONGEST_PROBLEM))
        .filter(problem -> isBerths(problem, status))
        .map(problem -> Failure.of(problem, status))
        .orElseGet(() -> fromProxy(response))
        .retryAfter(response.header("Retry-After"));
  }

  /** Gateways answer in JSON too, and some have a {@code code}. */
  private static boolean isBerths(Problem problem, int status) {
    return problem.status() == status
        && problem.title() != null
        && problem.detail() != null
        && problem.code() != null
        && problem.code().matches("[A-Z][A-Z0-9_]*")
        && status != TOO_MANY_REQUESTS;
  }

  private Failure fromProxy(Response response) {
    int status = response.status();
    if (status >= 500 || status == REQUEST_TIMEOUT || status == TOO_MANY_REQUESTS) {
      return new Failure(Category.BROKEN, "A gateway at " + server + " answered " + status + ".");
    }
    String target = response.header("Location");
    if (status / 100 == 3 && !target.isEmpty()) {
      // Following it would hand the token and the file to an address that the user never gave.
      return new Failure(
              Category.FOREIGN, server + " answered " + status + ", a redirect to " + target)
          .advise("If Berth is there, give that server's address with --url or BERTH_URL.");
    }
    return notBerth("HTTP " + status + " without saying why");
  }

  private Failure notBerth(String answer) {
    return new Failure(Category.FOREIGN, server + " answered " + answer + ".")
        .advise("Check that --url or BERTH_URL names a Berth server, and any proxy in between.");
  }

  static <T> Optional<T> decode(Class<T> type, byte[] json) {
    try {
      return Optional.of(Json.read(type, json));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
