package dev.berth.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.berth.cli.http.Endpoint;
import dev.berth.wire.Load;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** News of one load from {@code /v1/events}, which may be refused or cut off at any time. */
final class LoadEvents implements AutoCloseable {
  static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  /** Events can be lost, so the status is polled after this long without one. */
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(5);

  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
  private static final Duration RECONNECT_INTERVAL = Duration.ofSeconds(15);

  private final Endpoint endpoint;
  private final String id;
  private final MonotonicClock clock;
  private final HttpClient http;
  private final BlockingQueue<Optional<Load>> news = new LinkedBlockingQueue<>();
  private @Nullable WebSocket socket;
  private Duration nextConnect;

  LoadEvents(Endpoint endpoint, String id, MonotonicClock clock) {
    this.endpoint = endpoint;
    this.id = id;
    this.clock = clock;
    this.nextConnect = clock.now();
    HttpClient.Builder builder = HttpClient.newBuilder();
    this.http = (endpoint.tls() == null ? builder : builder.sslContext(endpoint.tls())).build();
  }

  /** The load's next state, or nothing when the time has come to ask the server for it. */
  Optional<Load> next() {
    if (socket != null && !socket.isInputClosed()) {
      return awaitNews();
    }
    // Once connected, ask at once: the load may have ended before the server began to tell us.
    if (clock.now().compareTo(nextConnect) < 0 || !connect()) {
      clock.sleep(POLL_INTERVAL);
    }
    return Optional.empty();
  }

  private Optional<Load> awaitNews() {
    try {
      Optional<Load> event = news.poll(LONGEST_SILENCE.toMillis(), MILLISECONDS);
      return event == null ? Optional.empty() : event;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }

  private boolean connect() {
    close();
    news.clear();
    nextConnect = clock.now().plus(RECONNECT_INTERVAL);
    String base = endpoint.base().toString().replaceFirst("(?i)^http", "ws");
    URI events = URI.create(base + "/v1/events?load=" + Client.encode(id));
    WebSocket.Builder builder = http.newWebSocketBuilder().connectTimeout(CONNECT_TIMEOUT);
    endpoint.headers().forEach(builder::header);
    try {
      socket = builder.buildAsync(events, new Listener()).join();
      return true;
    } catch (CompletionException | IllegalArgumentException e) {
      // The JDK's client also refuses a host name with an underscore. Polling serves either way.
      return false;
    }
  }

  @Override
  public void close() {
    if (socket != null) {
      socket.abort();
      socket = null;
    }
  }

  private final class Listener implements WebSocket.Listener {
    private final StringBuilder message = new StringBuilder();

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket source, CharSequence part, boolean last) {
      message.append(part);
      if (last) {
        ResponseDecoder.decode(Load.class, message.toString().getBytes(UTF_8))
            .filter(load -> id.equals(load.id()) || (id.equals(load.batch()) && news.isEmpty()))
            // News of one of a batch's loads is a reason to ask for the whole.
            .ifPresent(load -> news.add(Optional.of(load).filter(own -> id.equals(own.id()))));
        message.setLength(0);
      }
      source.request(1);
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket source, int status, String reason) {
      news.add(Optional.empty());
      return null;
    }

    @Override
    public void onError(WebSocket source, Throwable error) {
      news.add(Optional.empty());
    }
  }
}
