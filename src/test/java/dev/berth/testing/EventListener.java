package dev.berth.testing;

import dev.berth.wire.Json;
import dev.berth.wire.Load;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;

/** A watcher of {@code /v1/events}. */
public final class EventListener implements WebSocket.Listener, AutoCloseable {
  public final List<Load> events = new CopyOnWriteArrayList<>();

  /** The code of the close frame. */
  public final CompletableFuture<Integer> closed = new CompletableFuture<>();

  private final StringBuilder message = new StringBuilder();
  private final WebSocket socket;

  public EventListener(Api api) {
    WebSocket.Builder builder = Api.HTTP.newWebSocketBuilder();
    if (!api.defaultHeaders().isEmpty()) {
      builder.header(api.defaultHeaders().get(0), api.defaultHeaders().get(1));
    }
    socket =
        builder
            .buildAsync(URI.create(api.base().toString().replace("http", "ws") + "v1/events"), this)
            .join();
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      events.add(Json.read(Load.class, message.toString()));
      message.setLength(0);
    }
    from.request(1);
    return null;
  }

  @Override
  public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
    closed.complete(code);
    return null;
  }

  @Override
  public void onError(WebSocket from, Throwable error) {
    closed.completeExceptionally(error);
  }

  @Override
  public void close() {
    socket.abort();
  }
}
