package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Options;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Plays a script of answers for each route, repeating the last, and records what it was sent. */
final class MockServer implements AutoCloseable {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  /** Closes the connection without a word. */
  static final HttpHandler HANG_UP = HttpExchange::close;

  record Request(String method, URI uri, Headers headers, String body) {
    String header(String name) {
      return headers.getFirst(name);
    }

    String key() {
      return header("Idempotency-Key");
    }

    Options options() {
      return Options.parse(Objects.toString(uri.getRawQuery(), ""));
    }
  }

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Map<String, HttpHandler> routes = new ConcurrentHashMap<>();
  private final HttpServer http;
  private volatile boolean readsBodies = true;

  MockServer() {
    this(plain());
  }

  MockServer(HttpServer http) {
    this.http = http;
    http.createContext("/", this::handle);
    http.start();
  }

  private static HttpServer plain() {
    try {
      return HttpServer.create(ANY_PORT, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int port() {
    return http.getAddress().getPort();
  }

  String url() {
    return "http://127.0.0.1:" + port();
  }

  /** A route is {@code "POST"}, or a method and a path such as {@code "GET /v1/leases"}. */
  void on(String route, HttpHandler... script) {
    AtomicInteger next = new AtomicInteger();
    routes.put(route, it -> script[Math.min(next.getAndIncrement(), script.length - 1)].handle(it));
  }

  void answerBeforeReading() {
    readsBodies = false;
  }

  List<Request> posts() {
    return requests.stream().filter(request -> request.method().equals("POST")).toList();
  }

  private void handle(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    URI uri = exchange.getRequestURI();
    String body = readsBodies ? new String(exchange.getRequestBody().readAllBytes(), UTF_8) : "";
    requests.add(new Request(method, uri, exchange.getRequestHeaders(), body));
    HttpHandler otherwise = routes.getOrDefault(method, problem(Code.NOT_FOUND));
    routes.getOrDefault(method + " " + uri.getRawPath(), otherwise).handle(exchange);
  }

  /** A chunked answer, as Liberty gives. */
  static HttpHandler answer(int status, String body) {
    return exchange -> {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
      exchange.getResponseBody().flush();
      exchange.close();
    };
  }

  static HttpHandler ok(Object value) {
    return answer(200, Json.text(value));
  }

  static HttpHandler load(String status) {
    return load(status, "");
  }

  static HttpHandler load(String status, String moreFields) {
    return answer(200, loadJson(status, moreFields));
  }

  static String loadJson(String status, String moreFields) {
    return "{'id':'L1','table':'orders','mode':'append','rows_loaded':1200,'status':'%s'%s}"
        .formatted(status, moreFields.isEmpty() ? "" : "," + moreFields)
        .replace('\'', '"');
  }

  static HttpHandler problem(Code code) {
    return problem(new Refusal(code, "The reason."));
  }

  static HttpHandler problem(Refusal refusal) {
    return exchange -> {
      byte[] body = Json.write(refusal.problem());
      exchange.sendResponseHeaders(refusal.code().status(), body.length);
      exchange.getResponseBody().write(body);
      exchange.getResponseBody().flush();
      exchange.close();
    };
  }

  static HttpHandler problem(Code code, String retryAfter) {
    return exchange -> {
      exchange.getResponseHeaders().set("Retry-After", retryAfter);
      problem(code).handle(exchange);
    };
  }

  @Override
  public void close() {
    http.stop(0);
  }
}
