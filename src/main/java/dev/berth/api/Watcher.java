package dev.berth.api;

import dev.berth.ledger.LoadRecord;
import dev.berth.node.Deadline;
import jakarta.websocket.CloseReason;
import jakarta.websocket.Endpoint;
import jakarta.websocket.EndpointConfig;
import jakarta.websocket.Session;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One WebSocket that follows loads. Nothing ever waits for it: if it falls behind it is dropped.
 */
public final class Watcher extends Endpoint {
  /** A message, and the offset of its end, in characters, in the node's stream of all events. */
  record Event(String text, long position) {}

  private static final int LONGEST_QUEUE = 2048;

  /** In characters. Watchers share their events, so this bounds all their queues together. */
  private static final long LONGEST_LAG = 16_000_000;

  private static final Duration HANDSHAKE = Duration.ofSeconds(5);
  private static final Duration SLOWEST_SEND = Duration.ofSeconds(10);
  private static final Duration PING = Duration.ofSeconds(25);
  private static final int LONGEST_INCOMING = 1024;

  private final Caller caller;
  private final @Nullable String loadId;
  private final Executor executor;
  private final Consumer<Watcher> onGone;
  private final Queue<Event> queue = new ArrayDeque<>();
  private @Nullable Session session;

  /** By when the handshake or the send under way must end; null while idle. */
  private @Nullable Deadline busy = Deadline.after(HANDSHAKE);

  private Deadline nextPing = Deadline.after(PING);
  private boolean closing;

  Watcher(Caller caller, @Nullable String loadId, Executor executor, Consumer<Watcher> onGone) {
    this.caller = caller;
    this.loadId = loadId;
    this.executor = executor;
    this.onGone = onGone;
  }

  @Override
  public synchronized void onOpen(Session opened, EndpointConfig config) {
    opened.setMaxTextMessageBufferSize(LONGEST_INCOMING);
    opened.setMaxBinaryMessageBufferSize(LONGEST_INCOMING);
    session = opened;
    executor.execute(
        closing ? () -> closeNow(opened, CloseReason.CloseCodes.TRY_AGAIN_LATER) : this::sendNext);
  }

  @Override
  public void onClose(Session closed, CloseReason reason) {
    onGone.accept(this);
  }

  @Override
  public void onError(Session broken, Throwable error) {
    close(CloseReason.CloseCodes.UNEXPECTED_CONDITION);
  }

  Caller caller() {
    return caller;
  }

  boolean wants(LoadRecord load) {
    return (loadId == null || loadId.equals(load.id()) || loadId.equals(load.spec().batchId()))
        && caller.sees(load);
  }

  synchronized void dropIfFarBehind(Event latest) {
    Event oldest = queue.peek();
    if (oldest != null && latest.position() - oldest.position() > LONGEST_LAG) {
      close(CloseReason.CloseCodes.TRY_AGAIN_LATER);
    }
  }

  synchronized void offer(Event event) {
    if (queue.size() >= LONGEST_QUEUE) {
      close(CloseReason.CloseCodes.TRY_AGAIN_LATER);
    } else if (!closing) {
      queue.add(event);
      if (busy == null) {
        busy = Deadline.after(SLOWEST_SEND);
        executor.execute(this::sendNext);
      }
    }
  }

  /** Drops a watcher that is stuck, and pings an idle one so that a vanished peer is noticed. */
  synchronized void checkAlive() {
    Session open = session;
    if (busy != null && busy.passed()) {
      close(CloseReason.CloseCodes.TRY_AGAIN_LATER);
    } else if (busy == null && open != null && nextPing.passed()) {
      busy = Deadline.after(SLOWEST_SEND);
      executor.execute(() -> ping(open));
    }
  }

  /** Sends a close frame, without waiting. */
  synchronized void close(CloseReason.CloseCode code) {
    Session open = session;
    if (!closing) {
      closing = true;
      queue.clear();
      executor.execute(() -> closeNow(open, code));
    }
  }

  private void sendNext() {
    Event event;
    Session open;
    synchronized (this) {
      event = queue.poll();
      open = session;
      busy = event == null ? null : Deadline.after(SLOWEST_SEND);
      nextPing = Deadline.after(PING);
    }
    if (event != null && open != null) {
      try {
        open.getAsyncRemote().sendText(event.text(), result -> sent(result.isOK()));
      } catch (RuntimeException closedMeanwhile) {
        sent(false);
      }
    }
  }

  private void ping(Session open) {
    try {
      open.getAsyncRemote().sendPing(ByteBuffer.allocate(0));
      sent(true);
    } catch (IOException | RuntimeException e) {
      sent(false);
    }
  }

  private void sent(boolean ok) {
    if (ok) {
      // On another thread: the container may call back on the one that is still sending.
      executor.execute(this::sendNext);
    } else {
      close(CloseReason.CloseCodes.UNEXPECTED_CONDITION);
    }
  }

  private void closeNow(@Nullable Session open, CloseReason.CloseCode code) {
    try {
      if (open != null) {
        open.close(new CloseReason(code, "Poll /v1/loads, or connect again."));
      }
    } catch (IOException | RuntimeException e) {
      // It is gone already.
    } finally {
      onGone.accept(this);
    }
  }
}
