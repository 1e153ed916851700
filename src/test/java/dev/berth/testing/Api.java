package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.berth.wire.Json;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
import dev.berth.wire.Problem;
import dev.berth.wire.TableInfo;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A node's HTTP API, as a client sees it. Headers are given as names and values in turn. */
public record Api(URI base, List<String> defaultHeaders) {
  public static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A response. */
  public record Answer(int status, HttpHeaders headers, String body) {
    public <T> T as(Class<T> type) {
      if (status >= 300) {
        throw new AssertionError("Expected success, but got " + status + " " + body);
      }
      return Json.read(type, body);
    }

    public Load load() {
      return as(Load.class);
    }

    public Problem problem() {
      if (!header("Content-Type").startsWith(Problem.MEDIA_TYPE)) {
        throw new AssertionError("Expected a problem, but got " + status + " " + body);
      }
      return Json.read(Problem.class, body);
    }

    public Map<String, Object> json() {
      return unchecked(() -> JSON.std.mapFrom(body));
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }
  }

  public Api(URI base) {
    this(base, List.of());
  }

  public Api withToken(String token) {
    return new Api(base, List.of("Authorization", "Bearer " + token));
  }

  public Answer get(String path, String... headers) {
    return send("GET", path, BodyPublishers.noBody(), headers).join();
  }

  public Answer delete(String path) {
    return send("DELETE", path, BodyPublishers.noBody()).join();
  }

  /** Posts a load to a target such as {@code orders?mode=replace}. */
  public Answer post(String target, String body, String... headers) {
    return postMeanwhile(target, body, headers).join();
  }

  public CompletableFuture<Answer> postMeanwhile(String target, String body, String... headers) {
    return send("POST", loads(target), BodyPublishers.ofString(body), headers);
  }

  /** Posts a batch of {@link Forms#part}s. */
  public CompletableFuture<Answer> batchMeanwhile(
      String query, List<String> parts, String... headers) {
    String form = Forms.of("edge", parts.toArray(String[]::new));
    String[] all =
        Stream.concat(Stream.of("Content-Type", Forms.type("edge")), Stream.of(headers))
            .toArray(String[]::new);
    return send("POST", "v1/loads?" + query, BodyPublishers.ofString(form), all);
  }

  /** Posts a background load, and returns it as accepted. */
  public Load accept(String target, String body) {
    return post(target, body, "Prefer", "respond-async").load();
  }

  public static String loads(String target) {
    return "v1/tables/" + target.replaceFirst("\\?|$", "/loads$0");
  }

  public Load status(String id) {
    return get("v1/loads/" + id).load();
  }

  public List<Load> history(String query) {
    return get("v1/loads?" + query).as(Load.Page.class).loads();
  }

  public List<Lease> leases() {
    return get("v1/leases").as(Lease.Listing.class).leases();
  }

  public List<List<String>> rows(String table) {
    return get("v1/tables/" + table + "/rows").as(TableInfo.Rows.class).rows();
  }

  /** Sends a request to a path without its leading slash. */
  public CompletableFuture<Answer> send(
      String method, String path, BodyPublisher body, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(base.resolve(path))
            .method(method, body)
            .timeout(Duration.ofMinutes(3));
    for (List<String> pairs : List.of(defaultHeaders, List.of(headers))) {
      for (int i = 0; i < pairs.size(); i += 2) {
        request.header(pairs.get(i), pairs.get(i + 1));
      }
    }
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
        .thenApply(
            response -> new Answer(response.statusCode(), response.headers(), response.body()));
  }
}
