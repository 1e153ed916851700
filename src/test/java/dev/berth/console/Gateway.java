package dev.berth.console;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.berth.testing.Api;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Problem;
import dev.berth.wire.Refusal;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A proxy that serves a node under another path, and spoils its first loads. */
final class Gateway implements AutoCloseable {
  private static final String ROOT = "/tools/berth/";

  /** What befalls one attempt at a load. */
  enum Mishap {
    BUSY_TABLE,
    LOST_ANSWER
  }

  private final Api node;
  private final Queue<Mishap> mishaps;
  private final HttpServer server =
      unchecked(
          () -> HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));

  Gateway(Api node, Mishap... mishaps) {
    this.node = node;
    this.mishaps = new ConcurrentLinkedQueue<>(List.of(mishaps));
    server.createContext(ROOT, this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + ROOT;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readAllBytes();
    String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
    Mishap mishap = key == null ? null : mishaps.poll();
    if (mishap == Mishap.BUSY_TABLE) {
      Problem busy = new Refusal(Code.RESOURCE_LOCKED, "Another load holds it.").problem();
      reply(exchange, busy.status(), Problem.MEDIA_TYPE, Json.text(busy));
      return;
    }
    Api.Answer answer =
        node.send(
                exchange.getRequestMethod(),
                exchange.getRequestURI().toString().substring(ROOT.length()),
                BodyPublishers.ofByteArray(body),
                key == null ? new String[0] : new String[] {"Idempotency-Key", key})
            .join();
    if (mishap == Mishap.LOST_ANSWER) {
      reply(exchange, 504, "text/plain", "Gateway timeout");
    } else {
      reply(exchange, answer.status(), answer.header("Content-Type"), answer.body());
    }
  }

  private static void reply(HttpExchange exchange, int status, String type, String body)
      throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", type);
      exchange.getResponseHeaders().set("Retry-After", "1");
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
