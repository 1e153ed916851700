package dev.berth.database.postgresql;

import dev.berth.node.settings.DurationParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;

/**
 * Sockets with a keepalive idle time, for which the driver has no property. The driver finds this
 * class by name, through the context class loader of the thread that connects.
 */
public final class KeepAliveSockets extends SocketFactory {
  private static final int LINUX_MOST_SECONDS = 32_767;

  private final int idleSeconds;

  /** Takes the value of {@code berth.db.keepalive.idle}. */
  public KeepAliveSockets(String idle) {
    idleSeconds = (int) Math.min(LINUX_MOST_SECONDS, DurationParser.parse(idle).toSeconds());
  }

  @Override
  public Socket createSocket() throws IOException {
    Socket socket = new Abortable();
    if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, idleSeconds);
    }
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connected();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw connected();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connected();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw connected();
  }

  private static UnsupportedOperationException connected() {
    return new UnsupportedOperationException("The driver connects its sockets itself");
  }

  /**
   * Closing a TLS socket waits for a blocked write, for ever, unless the socket beneath it reports
   * a linger time. Reporting one without setting it keeps an ordinary close graceful.
   */
  private static final class Abortable extends Socket {
    @Override
    public int getSoLinger() {
      return 0;
    }
  }
}
