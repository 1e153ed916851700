package dev.berth.cli.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/** A connection that carries one request. Nothing is ever sent a second time. */
public final class Exchange implements Closeable {
  private static final int KEEPALIVE_SECONDS = 15;

  private final Endpoint endpoint;
  private final SocketChannel channel;
  private final Socket socket;
  private @Nullable Thread sender;

  private Exchange(Endpoint endpoint, SocketChannel channel, Socket socket) {
    this.endpoint = endpoint;
    this.channel = channel;
    this.socket = socket;
  }

  /** Connects, within {@code timeout} for each of the host's addresses and for TLS. */
  public static Exchange open(Endpoint endpoint, Duration timeout) throws IOException {
    IOException failure = null;
    for (InetAddress address : InetAddress.getAllByName(endpoint.host())) {
      try {
        return open(endpoint, new InetSocketAddress(address, endpoint.port()), timeout);
      } catch (IOException e) {
        // A certificate error is more useful to report than another address's refused connection.
        failure = failure == null || e instanceof SSLException ? e : failure;
      }
    }
    throw failure != null ? failure : new IOException("the host has no address");
  }

  private static Exchange open(Endpoint endpoint, InetSocketAddress address, Duration timeout)
      throws IOException {
    SocketChannel channel = SocketChannel.open();
    try {
      Socket plain = channel.socket();
      plain.connect(address, (int) timeout.toMillis());
      plain.setSoTimeout((int) timeout.toMillis());
      plain.setTcpNoDelay(true);
      SSLContext tls = endpoint.tls();
      return new Exchange(endpoint, channel, tls == null ? plain : secure(plain, tls, endpoint));
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static Socket secure(Socket plain, SSLContext tls, Endpoint endpoint) throws IOException {
    String host = endpoint.host();
    var socket =
        (SSLSocket) tls.getSocketFactory().createSocket(plain, host, endpoint.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    socket.startHandshake();
    return socket;
  }

  /** Sends a request without a body. The server may stay silent for {@code patience} at most. */
  public Response ask(String method, String target, Duration patience) throws IOException {
    socket.setSoTimeout((int) patience.toMillis());
    writeHead(method, target, Map.of());
    return readResponse();
  }

  /** Posts a body and returns the answer when it comes, however early or late that is. */
  public Response post(String target, Map<String, String> headers, RequestBody body)
      throws IOException {
    socket.setSoTimeout(0);
    noticeVanishedPeer();
    Map<String, String> all = new LinkedHashMap<>(headers);
    all.put("Content-Length", Long.toString(body.length()));
    writeHead("POST", target, all);
    sender = new Thread(() -> send(body), "upload");
    sender.start();
    return readResponse();
  }

  /** A load may run silently for hours, so only TCP can tell that its host has gone. */
  private void noticeVanishedPeer() throws IOException {
    channel.socket().setKeepAlive(true);
    if (channel.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      channel.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, KEEPALIVE_SECONDS);
      channel.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, KEEPALIVE_SECONDS);
    }
  }

  private void writeHead(String method, String target, Map<String, String> headers)
      throws IOException {
    Map<String, String> all = new LinkedHashMap<>();
    all.put("Host", endpoint.base().getRawAuthority());
    all.putAll(endpoint.headers());
    all.putAll(headers);
    StringBuilder head = new StringBuilder(method).append(' ');
    head.append(endpoint.base().getRawPath()).append(target).append(" HTTP/1.1\r\n");
    all.forEach((name, value) -> head.append(name).append(": ").append(value).append("\r\n"));
    socket.getOutputStream().write(head.append("\r\n").toString().getBytes(US_ASCII));
  }

  private void send(RequestBody body) {
    try {
      // Given the socket's own channel, the kernel sends a file without a copy through the JVM.
      body.writeTo(
          endpoint.tls() == null ? channel : Channels.newChannel(socket.getOutputStream()));
    } catch (IOException e) {
      // The server now sees a short body. Its answer, or the lack of one, tells the outcome.
      stopSending();
    }
  }

  private Response readResponse() throws IOException {
    return Response.read(new BufferedInputStream(socket.getInputStream()));
  }

  private void stopSending() {
    try {
      channel.shutdownOutput();
    } catch (IOException expected) {
      // The peer has reset the connection, which stops the sending too.
    }
  }

  @Override
  public void close() throws IOException {
    // The sender ends first: the kernel could give its descriptor to the next connection.
    try (channel) {
      if (sender != null) {
        stopSending();
        sender.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
