package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.berth.cli.Failure.Category;
import dev.berth.cli.http.Endpoint;
import dev.berth.cli.http.Exchange;
import dev.berth.cli.http.RequestBody;
import dev.berth.cli.http.Response;
import dev.berth.wire.BatchOptions;
import dev.berth.wire.Lease;
import dev.berth.wire.Load;
import dev.berth.wire.Options;
import dev.berth.wire.Reject;
import dev.berth.wire.TableInfo;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Predicate;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Berth's API. Each call is one request, and whatever goes wrong is a {@link Failure}. */
final class Client {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

  /**
   * Longer than a server waits for its database, so that the server's error arrives before this
   * timeout.
   */
  private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(60);

  private interface HttpCall<T> {
    T on(Exchange exchange) throws IOException;
  }

  private final Endpoint endpoint;
  private final ResponseDecoder answers;
  private final Duration connectTimeout;
  private final Duration answerTimeout;

  Client(Endpoint endpoint) {
    this(endpoint, CONNECT_TIMEOUT, ANSWER_TIMEOUT);
  }

  private Client(Endpoint endpoint, Duration connectTimeout, Duration answerTimeout) {
    this.endpoint = endpoint;
    this.answers = new ResponseDecoder(endpoint.base());
    this.connectTimeout = connectTimeout;
    this.answerTimeout = answerTimeout;
  }

  /** A client with a shorter timeout, for optional requests. */
  Client within(Duration timeout) {
    return new Client(endpoint, timeout, timeout);
  }

  Endpoint endpoint() {
    return endpoint;
  }

  LoadOrBatch load(String table, Options options, Map<String, String> headers, RequestBody body) {
    return post(tablePath(table) + "/loads", options.toQuery(), headers, body);
  }

  LoadOrBatch batch(BatchOptions options, Map<String, String> headers, RequestBody body) {
    return post("/v1/loads", options.toQuery(), headers, body);
  }

  Load.Page loads(Map<String, String> filters) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    filters.forEach((name, value) -> query.add(name + "=" + encode(value)));
    return ask("GET", "/v1/loads" + query, Load.Page.class);
  }

  LoadOrBatch status(String id) {
    return call(
        exchange -> answers.readLoadOrBatch(exchange.ask("GET", loadPath(id), answerTimeout)));
  }

  LoadOrBatch cancel(String id) {
    return call(
        exchange -> answers.readLoadOrBatch(exchange.ask("DELETE", loadPath(id), answerTimeout)));
  }

  /** Hands over each rejected row as it arrives, while the reader returns true. */
  long rejects(String id, Predicate<Reject> reader) {
    return call(
        exchange -> {
          Response response =
              answers.accepted(exchange.ask("GET", loadPath(id) + "/rejects", answerTimeout));
          var lines = new BufferedReader(new InputStreamReader(response.body(), UTF_8));
          long count = 0;
          for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (!line.isBlank()) {
              count++;
              if (!reader.test(answers.parse(Reject.class, line.getBytes(UTF_8)))) {
                break;
              }
            }
          }
          return count;
        });
  }

  TableInfo.Listing tables(@Nullable String after) {
    String query = after == null ? "" : "?after=" + encode(after);
    return ask("GET", "/v1/tables" + query, TableInfo.Listing.class);
  }

  TableInfo table(String table) {
    return ask("GET", tablePath(table), TableInfo.class);
  }

  TableInfo.Rows rows(String table, int limit) {
    return ask("GET", tablePath(table) + "/rows?limit=" + limit, TableInfo.Rows.class);
  }

  Lease.Listing leases() {
    return ask("GET", "/v1/leases", Lease.Listing.class);
  }

  /** Percent-encodes a path segment or a query value. */
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String tablePath(String table) {
    return "/v1/tables/" + encode(table);
  }

  private static String loadPath(String id) {
    return "/v1/loads/" + encode(id);
  }

  private LoadOrBatch post(
      String path, String query, Map<String, String> headers, RequestBody body) {
    String target = path + (query.isEmpty() ? "" : "?" + query);
    return call(exchange -> answers.readLoadOrBatch(exchange.post(target, headers, body)));
  }

  private <T> T ask(String method, String target, Class<T> type) {
    return call(exchange -> answers.read(type, exchange.ask(method, target, answerTimeout)));
  }

  private <T> T call(HttpCall<T> call) {
    try (Exchange exchange = connect()) {
      return call.on(exchange);
    } catch (IOException e) {
      Failure broken =
          new Failure(
              Category.BROKEN,
              "The connection to " + endpoint.base() + " broke (" + Failure.reason(e) + ").");
      // A TLS listener closes a plain HTTP connection without answering.
      throw endpoint.tls() == null
          ? broken.advise("If this server uses TLS, start its URL with https://.")
          : broken;
    }
  }

  private Exchange connect() {
    try {
      return Exchange.open(endpoint, connectTimeout);
    } catch (IOException e) {
      if (e instanceof SSLException && e.getCause() instanceof CertificateException cause) {
        throw new Failure(
                Category.REFUSED, "The certificate of " + endpoint.base() + " is not trusted.")
            .advise(Failure.reason(cause))
            .advise("Give its issuer with --ca-cert, and use a host name that it lists.");
      }
      throw new Failure(
              Category.UNREACHABLE,
              "Cannot reach " + endpoint.base() + " (" + Failure.reason(e) + ").")
          .advise(
              e instanceof SSLException
                  ? "If this server does not use TLS, start its URL with http://."
                  : "Check that the server is running, and --url or BERTH_URL.");
    }
  }
}
