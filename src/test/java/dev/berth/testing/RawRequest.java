package dev.berth.testing;

import static dev.berth.testing.Programs.unchecked;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;

/** A request written by hand, for what an HTTP client would not do: stall, hang up, or lie. */
public final class RawRequest implements AutoCloseable {
  private final Socket socket;

  /** Sends a request line and headers to a node. */
  public RawRequest(NodeProcess node, String request, String... headers) {
    socket = unchecked(() -> new Socket(InetAddress.getLoopbackAddress(), node.port()));
    send(request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n");
  }

  /** Begins a load whose body will have the given size. */
  public static RawRequest upload(NodeProcess node, String target, long length) {
    return new RawRequest(
        node, "POST /" + Api.loads(target), "Host: localhost", "Content-Length: " + length);
  }

  /** Asks for the event stream, and reads none of it. */
  public static RawRequest watcher(NodeProcess node) {
    return new RawRequest(
        node,
        "GET /v1/events",
        "Host: localhost",
        "Upgrade: websocket",
        "Connection: Upgrade",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==");
  }

  public RawRequest send(String text) {
    return unchecked(
        () -> {
          socket.getOutputStream().write(text.getBytes(UTF_8));
          return this;
        });
  }

  /** The status of the answer; 0 if the node hung up instead. */
  public int status() {
    try {
      socket.setSoTimeout(90_000);
      String line =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
      return line == null ? 0 : Integer.parseInt(line.substring(9, 12));
    } catch (IOException e) {
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
