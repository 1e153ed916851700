package dev.berth.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A listener on loopback that accepts, and never answers. */
public final class SilentServer implements AutoCloseable {
  private final ServerSocket listener;
  private final List<Socket> accepted = new CopyOnWriteArrayList<>();
  private final StringBuilder heard = new StringBuilder();

  public SilentServer(int port) throws IOException {
    listener = new ServerSocket(port, 50, InetAddress.getLoopbackAddress());
    Thread thread = new Thread(this::accept, "silent-server");
    thread.setDaemon(true);
    thread.start();
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The bytes that clients have sent so far, one character each. */
  public String heard() throws IOException {
    for (Socket socket : accepted) {
      heard.append(
          new String(
              socket.getInputStream().readNBytes(socket.getInputStream().available()), ISO_8859_1));
    }
    return heard.toString();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : accepted) {
      socket.close();
    }
  }

  private void accept() {
    try {
      while (!listener.isClosed()) {
        accepted.add(listener.accept());
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }
}
