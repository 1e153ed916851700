package dev.berth.cli;

import static dev.berth.cli.MockServer.answer;
import static dev.berth.cli.MockServer.loadJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.berth.cli.http.Endpoint;
import dev.berth.wire.Load;
import dev.berth.wire.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class LoadEventsTest {
  private static final String WEBSOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  private static final int TEXT_START = 0x01;
  private static final int TEXT_END = 0x80;
  private static final int CLOSE = 0x88;

  private final FakeClock clock = new FakeClock();

  @Test
  void deliversItsOwnLoadsEventsThenFallsBackToPolling() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 1, MockServer.ANY_PORT.getAddress());
        LoadEvents events = new LoadEvents(endpoint(listener), "L1", clock)) {
      var connecting = CompletableFuture.supplyAsync(events::next);
      try (Socket peer = listener.accept()) {
        assertThat(upgrade(peer))
            .contains("GET /v1/events?load=L1 HTTP/1.1", "Authorization: Bearer secret");
        assertThat(connecting.get()).as("a reread once connected").isEmpty();

        send(peer, loadJson("failed", "").replace("L1", "L2"));
        send(peer, loadJson("running", ""));
        assertThat(events.next()).map(Load::status).contains(Status.RUNNING);
        assertThat(clock.now()).isZero();

        peer.getOutputStream().write(new byte[] {(byte) CLOSE, 0});
        assertThat(events.next()).isEmpty();
        Duration closed = clock.now();
        assertThat(events.next()).isEmpty();
        assertThat(clock.since(closed)).isEqualTo(LoadEvents.POLL_INTERVAL);
      }
    }
  }

  private static Endpoint endpoint(ServerSocket listener) {
    URI url = URI.create("http://127.0.0.1:" + listener.getLocalPort());
    return new Endpoint(url, Map.of("Authorization", "Bearer secret"), null);
  }

  /** Accepts the handshake and returns its lines. */
  private static List<String> upgrade(Socket peer) throws Exception {
    var in = new BufferedReader(new InputStreamReader(peer.getInputStream(), UTF_8));
    List<String> head = in.lines().takeWhile(line -> !line.isEmpty()).toList();
    String field = "Sec-WebSocket-Key: ";
    String key = head.stream().filter(line -> line.startsWith(field)).findFirst().orElseThrow();
    byte[] proof = (key.substring(field.length()) + WEBSOCKET_GUID).getBytes(UTF_8);
    String answer =
        "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
            + Base64.getEncoder().encodeToString(MessageDigest.getInstance("SHA-1").digest(proof))
            + "\r\n\r\n";
    peer.getOutputStream().write(answer.getBytes(UTF_8));
    return head;
  }

  /** Sends a short message in two fragments. */
  private static void send(Socket peer, String message) throws IOException {
    byte[] text = message.getBytes(UTF_8);
    OutputStream out = peer.getOutputStream();
    out.write(new byte[] {TEXT_START, 1, text[0], (byte) TEXT_END, (byte) (text.length - 1)});
    out.write(text, 1, text.length - 1);
  }
}
