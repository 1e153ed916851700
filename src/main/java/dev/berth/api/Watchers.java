package dev.berth.api;

import dev.berth.ledger.ChangeFeed;
import dev.berth.ledger.LoadRecord;
import dev.berth.node.Permits;
import dev.berth.wire.Code;
import dev.berth.wire.Json;
import dev.berth.wire.Load;
import dev.berth.wire.Refusal;
import jakarta.websocket.CloseReason;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** This node's watchers. Their events come from the database, so no load knows that they exist. */
public final class Watchers {
  /** How often {@link #broadcast} is to be called. */
  public static final Duration PERIOD = Duration.ofMillis(200);

  /** The server copies an event for each watcher, so a longer one goes without its columns. */
  private static final int LONGEST_EVENT = 200_000;

  private final ChangeFeed changes;
  private final Permits permits;
  private final Executor executor;
  private final Set<Watcher> watchers = ConcurrentHashMap.newKeySet();

  /** The characters of all events so far. */
  private long position;

  public Watchers(ChangeFeed changes, Permits permits, Executor executor) {
    this.changes = changes;
    this.permits = permits;
    this.executor = executor;
  }

  public void broadcast() {
    if (watchers.isEmpty()) {
      changes.forget();
      return;
    }
    watchers.forEach(Watcher::checkAlive);
    changes.poll(this::send);
  }

  /** Sends each a close frame. */
  public void close() {
    watchers.forEach(watcher -> watcher.close(CloseReason.CloseCodes.GOING_AWAY));
  }

  public Permits permits() {
    return permits;
  }

  int count() {
    return permits.taken();
  }

  Watcher admit(Caller caller, @Nullable String loadId) {
    return switch (permits.take(caller.tokenName())) {
      case CLOSED -> throw Refusal.stopping();
      case EXHAUSTED ->
          throw new Refusal(Code.OVERLOADED, "This node has no room for a watcher. Poll /v1/loads.")
              .retryAfter(Duration.ofSeconds(30));
      case GRANTED -> {
        Watcher watcher = new Watcher(caller, loadId, executor, this::remove);
        watchers.add(watcher);
        yield watcher;
      }
    };
  }

  private void send(LoadRecord load) {
    Load shown = load.toLoad();
    String text = Json.text(shown);
    if (text.length() > LONGEST_EVENT) {
      shown = load.toLoadWithoutColumns();
      text = Json.text(shown);
    }
    position += text.length();
    Watcher.Event event = new Watcher.Event(text, position);
    for (Watcher watcher : watchers) {
      watcher.dropIfFarBehind(event);
      if (watcher.wants(load)) {
        Load view = watcher.caller().view(shown);
        watcher.offer(view.equals(shown) ? event : new Watcher.Event(Json.text(view), position));
      }
    }
  }

  private void remove(Watcher watcher) {
    if (watchers.remove(watcher)) {
      permits.giveBack(watcher.caller().tokenName());
    }
  }
}
